#include "explain/read_sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "explain/declaration.hpp"
#include "model/rows/foreign.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;

constexpr std::size_t most_paths = 8;

std::string some_paths(const std::vector<Piece>& pieces, bool certain) {
  std::vector<std::string> paths;
  for (const Piece& piece : pieces) {
    if (piece.is_certain == certain) paths.push_back(piece.path);
  }
  const std::size_t count = paths.size();
  if (count > most_paths) {
    paths.resize(most_paths - 1);
    paths.push_back(counted(count - paths.size(), "other"));
  }
  return fmt::to_string(fmt::join(paths, ", "));
}

bool has_access(const Reads& reads, Access access) {
  return std::any_of(reads.spans.begin(), reads.spans.end(),
                     [&](const ReadSpan& span) { return span.access == access; });
}

std::string bytes_sentence(const Usage& usage, std::uint64_t size, const char* whole) {
  const std::uint64_t most = usage.most(size);
  const std::uint64_t least = usage.least(size);
  if (least == most) return fmt::format("It reads {} of the {} {}.", grouped(most), whole, counted(size, "byte"));
  return fmt::format("It reads at least {} and at most {} of the {} {}.", grouped(least), grouped(most), whole,
                     counted(size, "byte"));
}

// Tables and plots count the reads of the whole closure, so a reader meets both figures.
std::string closure_clause(const KernelRow& row, std::uint64_t functor_size) {
  const std::uint64_t size = row.site->closure_size.value_or(0);
  return fmt::format(" With the {} that Kokkos adds, it reads at most {} of the closure's {}.",
                     grouped(size - functor_size), grouped(read_bytes(row)), grouped(size));
}

// `params.cells[2].size` gives `params_cells_2_size`. A member of `*this` keeps its name, and so hides the member.
std::vector<std::string> new_names(const Rewrite& rewrite) {
  std::vector<std::string> names;
  std::set<std::string> taken(rewrite.names_in_use.begin(), rewrite.names_in_use.end());
  for (const Piece& piece : rewrite.kept) {
    if (piece.obstacle != Obstacle::none) {
      names.emplace_back();
      continue;
    }
    std::string name;
    for (const char c : piece.path.substr(starts_with(piece.path, "this->") ? 6 : 0)) {
      if (c != ']' && !((c == '.' || c == '[') && ends_with(name, "_"))) name += c == '.' || c == '[' ? '_' : c;
    }
    const std::string stem = name;
    for (int number = 2; !taken.insert(name).second; ++number) name = stem + std::to_string(number);
    names.push_back(name);
  }
  return names;
}

// In the order of Obstacle.
constexpr std::array obstacle_words{"",
                                    "is private. Call its accessor before the launch, and hand the kernel the result",
                                    "shares its name with something else. Copy it by its qualified name, to a new one",
                                    "has no name. Copy the members of it that the kernel uses",
                                    "is in a capture that kstat cannot name outside the lambda. Copy it to a variable",
                                    "is a reference. Keep it as a pointer",
                                    "has a type that kstat cannot spell. Declare it as the functor does"};

// A comment, so that what is pasted still compiles.
std::string words_for(const Piece& piece) {
  const bool shows_path = piece.obstacle != Obstacle::is_private && piece.obstacle != Obstacle::has_no_name;
  std::string member = shows_path ? piece.path : "a member";
  if (!piece.base.empty()) member += " of " + short_type(piece.base);
  return fmt::format("// Also needed: {} ({}, {}), which {}.", member, short_type(piece.type),
                     counted(piece.size, "byte"), obstacle_words.at(static_cast<std::size_t>(piece.obstacle)));
}

std::string member_line(const Piece& piece, const std::string& name) {
  const std::string alignment = piece.align > sizeof(long double) ? fmt::format("alignas({}) ", piece.align) : "";
  return alignment + declaration(piece.declared_type, name) + ';' + (name != piece.path ? "  // " + piece.path : "");
}

}  // namespace

std::vector<std::string> reads_sentences(const KernelRow& row) {
  if (row.code == nullptr) return {};
  const std::optional<Usage> usage = Usage::of(row);
  if (!usage) return {"Which bytes it reads is not known: " + why_unread(*row.code) + '.'};
  const Site& site = *row.site;
  const Reads& reads = row.code->reads;
  std::vector<std::string> lines;
  const std::optional<Part> functor = parts_of(row);
  if (functor && !functor->parts.empty()) {
    lines.push_back(bytes_sentence(*usage, functor->size, is_foreign(row) ? "arguments'" : "functor's"));
    if (!is_foreign(row) && site.closure_size > functor->size) lines.back() += closure_clause(row, functor->size);
    const std::vector<Piece> pieces = pieces_read(*functor, *usage);
    if (const std::string paths = some_paths(pieces, true); !paths.empty()) lines.push_back("Read: " + paths + '.');
    if (const std::string paths = some_paths(pieces, false); !paths.empty())
      lines.push_back("Maybe read: " + paths + '.');
  } else if (site.closure_size) {
    lines.push_back(bytes_sentence(*usage, *site.closure_size, is_foreign(row) ? "arguments'" : "closure's"));
  }
  if (reads.copies_to_stack == true) {
    lines.emplace_back("Each thread copies the closure to its stack, as it must when an argument's address is taken.");
  } else if (has_access(reads, Access::possible)) {
    lines.emplace_back(
        "It copies a block in a loop, stores an address, or passes one to a function that kstat cannot see.");
  } else if (has_access(reads, Access::index)) {
    lines.emplace_back(functor ? "It has a run-time index, so every member that the index can reach is marked maybe."
                               : "It has a run-time index. Build with $(kstat flags --debug), so that kstat can tell "
                                 "which array it is for.");
  }
  return lines;
}

std::vector<std::string> change_lines(const Rewrite& rewrite) {
  std::vector<std::string> lines;
  const std::vector<std::string> names = new_names(rewrite);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Piece& piece = rewrite.kept[i];
    if (rewrite.has_inner_lambda && !rewrite.is_for_class && (i == 0 || rewrite.kept[i - 1].lambda != piece.lambda)) {
      lines.push_back(piece.lambda.empty() ? "// For the lambda that is handed to Kokkos:"
                                           : "// For the lambda that is captured as " + piece.lambda + ':');
    }
    if (piece.obstacle != Obstacle::none) {
      lines.push_back(words_for(piece));
    } else if (rewrite.is_for_class) {
      lines.push_back(member_line(piece, names[i]));
    } else {
      // A lambda copies what a reference names, an array too.
      lines.push_back(fmt::format("const auto& {} = {};", names[i], piece.path));
    }
  }
  return lines;
}

std::vector<std::string> change_instructions(const Rewrite& rewrite) {
  std::vector<std::string> lines;
  if (rewrite.kept.empty() && rewrite.unread.empty()) return lines;
  if (!rewrite.kept.empty()) {
    lines.emplace_back(rewrite.is_for_class ? "Launch a struct that has the operator() and only these members:"
                                            : "Put this before the lambda, and use the new names inside it:");
  }
  for (const std::string& line : change_lines(rewrite)) lines.push_back("  " + line);
  if (!rewrite.unread.empty())
    lines.push_back(fmt::format("Take every use of {} out of the lambda.", fmt::join(rewrite.unread, ", ")));
  const auto is_of_this = [](const Piece& piece) { return starts_with(piece.path, "this->"); };
  if (std::any_of(rewrite.kept.begin(), rewrite.kept.end(), is_of_this)) {
    lines.emplace_back("Then make it a KOKKOS_LAMBDA, which must not call a member function of this.");
  }
  if (!rewrite.kept.empty())
    lines.emplace_back(
        "A member function that reads one of these needs the new names too, or a call before the launch.");
  lines.emplace_back(
      "If the kernel's source names any other member, the compiler has optimised that use away: remove it too.");
  lines.emplace_back(
      "Host code may still need a member that the device never reads, such as a View that keeps memory alive.");
  return lines;
}

}  // namespace kstat
