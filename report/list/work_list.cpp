#include "list/work_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/findings/finding.hpp"
#include "model/rows/naming.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;

constexpr std::size_t widest_piece_name = 100;

std::string ranking_line(const Priorities& priorities, bool are_foreign) {
  const std::vector<SourcePiece>& pieces = priorities.pieces;
  const std::size_t count = pieces.size() + priorities.large_templates.size();
  if (count == 1) return "Work on this first:";
  const auto timed = std::count_if(pieces.begin(), pieces.end(), [](const SourcePiece& one) { return one.total_ns; });
  if (static_cast<std::size_t>(timed) == count) return "Work on these first, ranked by measured time:";
  return fmt::format("Work on these first, ranked by {}spills, then stack, slow code{} and code size:",
                     timed != 0 ? "measured time, then " : "", are_foreign ? "" : ", closure size");
}

// The line of its gravest cause, or else that of its functor.
std::string where_to_look(const Concern& concern) {
  const auto source = concern.cause->source;
  const SourceLine place = source != nullptr ? source(*concern.row, *concern.code) : SourceLine{};
  return place.line ? source_text(place) : short_source(*concern.row);
}

void add_item(std::vector<std::string>& lines, std::size_t number, const std::string& name, const std::string& place,
              std::vector<std::string> figures, const std::vector<std::string>& body) {
  figures.insert(figures.begin(),
                 {render::elided(name, widest_piece_name), name.find('@' + place) == std::string::npos ? place : ""});
  figures.erase(std::remove(figures.begin(), figures.end(), ""), figures.end());
  lines.push_back(fmt::format("  {}. {}", number, fmt::join(figures, " · ")));
  for (const std::string& line : body) lines.push_back("     " + line);
}

std::vector<std::string> piece_lines(const SourcePiece& piece, NextCommands& next) {
  std::vector<std::string> body;
  for (const Concern& concern : piece.concerns) {
    const char* const of_several = piece.total_ns ? "The slowest" : "The worst";
    body.push_back(fmt::format("{} {}.", body.empty() && piece.kernels > 1 ? of_several : "It",
                               concern.cause->reason(*concern.row, *concern.code)));
  }
  const Concern& gravest = piece.concerns.front();
  append(body, next.explain(*gravest.row, gravest.cause->is_in_code ? gravest.code : nullptr));
  return body;
}

std::vector<std::string> large_template_lines(const CodeGroup& group, std::uint64_t whole, NextCommands& next) {
  std::vector<std::string> body{fmt::format("It has {} of machine code in {}, which is {} of all.",
                                            counted(group.bytes, "byte"), counted(group.copies, "copy"),
                                            render::share(group.bytes, whole))};
  append(body, next.sizes(*group.first));
  return body;
}

std::string several_kernels(std::uint64_t kernels) { return kernels > 1 ? counted(kernels, "kernel") : ""; }

}  // namespace

std::vector<std::string> work_list(const Priorities& priorities, bool are_foreign, NextCommands& next) {
  if (priorities.pieces.empty() && priorities.large_templates.empty()) return {};
  std::vector<std::string> lines{ranking_line(priorities, are_foreign)};
  std::size_t number = 0;
  for (const SourcePiece& piece : priorities.pieces) {
    add_item(lines, ++number, piece.name, where_to_look(piece.concerns.front()),
             {several_kernels(piece.kernels), render::duration(piece.total_ns)}, piece_lines(piece, next));
  }
  for (const CodeGroup& group : priorities.large_templates) {
    add_item(lines, ++number, group.name, short_source(*group.first), {several_kernels(group.sites.size())},
             large_template_lines(group, priorities.code_bytes.value_or(0), next));
  }
  return lines;
}

}  // namespace kstat
