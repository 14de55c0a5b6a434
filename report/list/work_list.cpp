#include "list/work_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/findings/finding.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/naming.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;

constexpr std::size_t widest_piece_name = 100;

std::string ranking_line(const Priorities& priorities, bool are_foreign) {
  const std::vector<SourcePiece>& pieces = priorities.pieces;
  const std::size_t count = priorities.size();
  if (count == 1) return "Work on this first";
  const auto timed = std::count_if(pieces.begin(), pieces.end(), [](const SourcePiece& one) { return one.total_ns; });
  if (static_cast<std::size_t>(timed) == count) return "Work on these first, ranked by measured time";
  return fmt::format("Work on these first, ranked by {}spills, then stack, slow code{} and code size",
                     timed != 0 ? "measured time, then " : "", are_foreign ? "" : ", closure size");
}

// The line of its gravest cause, or else that of its functor.
std::string where_to_look(const Concern& concern) {
  const auto source = concern.cause->source;
  const SourceLine place = source != nullptr ? source(*concern.row, *concern.code) : SourceLine{};
  return place.line ? source_text(place) : short_source(*concern.row);
}

std::string several_kernels(std::uint64_t kernels) { return kernels > 1 ? counted(kernels, "kernel") : ""; }

WorkItem named_item(const std::string& name, const std::string& place, std::vector<std::string> figures) {
  if (name.find('@' + place) == std::string::npos) figures.insert(figures.begin(), place);
  figures.erase(std::remove(figures.begin(), figures.end(), ""), figures.end());
  WorkItem item;
  item.name = render::elided(name, widest_piece_name);
  item.figures = std::move(figures);
  return item;
}

WorkItem piece_item(const SourcePiece& piece, NextCommands& next) {
  const Concern& gravest = piece.concerns.front();
  const bool is_of_target =
      std::all_of(piece.rows.begin(), piece.rows.end(), [](const KernelRow* row) { return row->is_of_target; });
  WorkItem item = named_item(
      piece.name, where_to_look(gravest),
      {several_kernels(piece.rows.size()), is_of_target ? "not found in the run" : render::duration(piece.total_ns)});
  const char* const of_several = piece.total_ns ? "The slowest" : "The worst";
  for (const Concern& concern : piece.concerns) {
    item.reasons.push_back(fmt::format("{} {}.", item.reasons.empty() && piece.rows.size() > 1 ? of_several : "It",
                                       concern.cause->reason(*concern.row, *concern.code)));
  }
  item.remedy = gravest.cause->remedy(*gravest.row, *gravest.code);
  item.next = next.explain(*gravest.row, gravest.cause->is_in_code ? gravest.code : nullptr);
  item.rows = piece.rows;
  return item;
}

WorkItem large_template_item(const CodeGroup& group, std::uint64_t whole, const std::vector<KernelRow>& rows,
                             NextCommands& next) {
  WorkItem item = named_item(group.name, short_source(*group.first), {several_kernels(group.sites.size())});
  item.reasons = {fmt::format("It has {} of machine code in {}, which is {} of all.", counted(group.bytes, "byte"),
                              counted(group.copies, "copy"), render::share(group.bytes, whole))};
  item.remedy = group.sites.size() > 1
                    ? "Pass a template argument at run time, where the kernel's speed does not depend on it."
                    : "Move the function that launches it from its header to one source file.";
  item.next = next.on_all("report", "--by template");
  for (const KernelRow& row : rows) {
    if (row.program == group.first->program && row.kernel->site && group.sites.count(*row.kernel->site) != 0)
      item.rows.push_back(&row);
  }
  return item;
}

}  // namespace

WorkList work_list(const Priorities& priorities, const std::vector<KernelRow>& rows, NextCommands& next) {
  const auto items_of = [&](const Selection& chosen) {
    std::vector<WorkItem> items;
    items.reserve(chosen.size());
    for (const SourcePiece& piece : chosen.pieces) items.push_back(piece_item(piece, next));
    for (const CodeGroup& group : chosen.large_templates)
      items.push_back(large_template_item(group, priorities.code_bytes.value_or(0), rows, next));
    return items;
  };
  if (priorities.size() == 0) return {};
  return {ranking_line(priorities, are_all_foreign(rows)), items_of(priorities), items_of(priorities.runners_up)};
}

std::vector<std::string> work_lines(const WorkList& work) {
  if (work.items.empty()) return {};
  std::vector<std::string> lines{work.heading + ':'};
  std::size_t number = 0;
  for (const WorkItem& item : work.items) {
    lines.push_back(fmt::format("  {}. {}{}{}", ++number, item.name, item.figures.empty() ? "" : " · ",
                                fmt::join(item.figures, " · ")));
    for (const std::string& line : item.reasons) lines.push_back("     " + line);
    if (!item.next.empty()) lines.push_back("     " + item.next);
  }
  return lines;
}

}  // namespace kstat
