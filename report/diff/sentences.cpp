#include "diff/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "classify/names.hpp"
#include "diff/toolchain.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/columns/resources.hpp"
#include "model/columns/row_names.hpp"
#include "model/rows/foreign.hpp"
#include "model/summary/heading.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using render::TextTable;
using render::Tone;
using Row = const KernelRow&;

constexpr std::size_t most_members = 8;

constexpr const char* guess_notice =
    "In a diff, a ? marks a doubtful match. check holds such a kernel to a new one's mechanism, and to its match's "
    "resources. With $(kstat flags --debug) on both sides, members make most matches certain.";

struct CountedOperation {
  std::uint32_t CodeCounts::*count;
  const char* plural;
};

constexpr std::array<CountedOperation, 4> counted_operations{{
    {&CodeCounts::fp64_ops, "FP64 operations"},
    {&CodeCounts::fp64_round_trips, "float results calculated in FP64"},
    {&CodeCounts::cas_loops, "compare-and-swap loops"},
    {&CodeCounts::int64_divisions, "64-bit divisions"},
}};

std::vector<std::string> operation_lines_of(const CodeChange& code, bool names_arch) {
  std::vector<std::string> lines;
  if (!code.before->counts || !code.after->counts) return lines;
  for (const auto& [count, plural] : counted_operations) {
    const std::uint32_t then = *code.before->counts.*count;
    const std::uint32_t now = *code.after->counts.*count;
    if (then == now) continue;
    lines.push_back(
        fmt::format("{}{}: {} → {}", plural, names_arch ? " on " + code.after->arch : "", grouped(then), grouped(now)));
  }
  return lines;
}

// Of the newest architecture that gained slow code, or else of the newest on which a count changed.
std::vector<std::string> operation_lines(const KernelChange& change) {
  const bool has_gained = change.has_new_slow_code();
  for (const CodeChange& code : change.codes) {
    if (has_gained && !code.has_new_slow_code()) continue;
    if (std::vector<std::string> lines = operation_lines_of(code, change.codes.size() > 1); !lines.empty())
      return lines;
  }
  return {};
}

template <class Matches>
std::uint64_t count(const Comparison& comparison, Matches matches) {
  return static_cast<std::uint64_t>(std::count_if(comparison.changes.begin(), comparison.changes.end(), matches));
}

// One value where the sides agree, or only one has it.
std::string both(const KernelChange& change, std::string (*text)(Row)) {
  const std::string before = change.before != nullptr ? text(*change.before) : "";
  const std::string after = change.after != nullptr ? text(*change.after) : "";
  if (before.empty() || after.empty() || before == after) return after.empty() ? before : after;
  return before + " → " + after;
}

// Empty unless both sides know it, and it changed.
std::string code_growth_text(const KernelChange& change) {
  if (!change.compares_resources()) return {};
  const std::optional<std::uint64_t> then = change.before->shown_code().code_bytes;
  const std::optional<std::uint64_t> now = change.after->shown_code().code_bytes;
  return then && now && then != now ? grouped(then) + " → " + grouped(now) : "";
}

std::string time_of_one_launch(Row row) {
  const auto& [launches, total_ns] = row.totals;
  return launches > 0U && total_ns ? render::duration(*total_ns / *launches) : "";
}

// Two measured times are never the same one, even if they round alike.
std::string times_text(const KernelChange& change) {
  const std::string before = change.before != nullptr ? time_of_one_launch(*change.before) : "";
  const std::string after = change.after != nullptr ? time_of_one_launch(*change.after) : "";
  return before + (before.empty() || after.empty() ? "" : " → ") + after;
}

// The architecture that a pair's row shows, where it could be another.
std::string arch_text(const KernelChange& change) {
  if (!change.compares_resources()) return {};
  const bool is_plain = change.codes.size() == 1 && change.before->code->arch == change.after->code->arch;
  return is_plain ? "" : change.after->shown_code().arch;
}

// Which architectures are compared, if there are several, and whether some kernels have none in common.
std::vector<std::string> architecture_notices(const std::vector<KernelChange>& changes) {
  std::set<std::string_view> archs;
  std::uint64_t apart = 0;
  for (const KernelChange& change : changes) {
    if (change.before == nullptr || change.after == nullptr) continue;
    for (const CodeChange& code : change.codes) archs.insert(code.after->arch);
    const DeviceCode* const before = change.before->code;
    const DeviceCode* const after = change.after->code;
    apart += before != nullptr && after != nullptr && before->arch != after->arch && change.codes.empty() ? 1U : 0U;
  }
  std::vector<std::string> lines;
  if (archs.size() > 1) lines.push_back(fmt::format("Resources were compared on {}.", fmt::join(archs, ", ")));
  if (apart != 0) {
    lines.push_back("The resources of " + render::counted(apart, "kernel") +
                    " were not compared, since the builds have no architecture in common.");
  }
  return lines;
}

Tone tone_of(const KernelChange& change) {
  if (change.has_worse_resources() || change.has_new_slow_code()) return Tone::warning;
  if (change.mechanism_steps() < 0) return Tone::good;
  const bool is_slow_and_new = change.change == Change::added && change.after->placement.is_affected();
  return change.mechanism_steps() > 0 || is_slow_and_new ? Tone::warning : Tone::plain;
}

TextTable table_of(const Comparison& comparison, const std::vector<KernelChange>& all, std::size_t top,
                   bool folds_kokkos) {
  std::vector<KernelChange> changes;
  RowSum folded;
  for (const KernelChange& change : all) {
    if (folds_kokkos && change.row().is_kokkos_own()) {
      folded.add(change.row());
    } else {
      changes.push_back(change);
    }
  }
  const bool lacks_kokkos = comparison.is_foreign();
  TextTable table({{"CHANGE", left},
                   {"BYTES"},
                   {lacks_kokkos ? "ARGUMENTS" : "CLOSURE"},
                   {"MECHANISM", left},
                   {"ARCH", left},
                   {"REGISTERS"},
                   {"STACK"},
                   {"OCCUPANCY"},
                   {"CODE", right, true},
                   {"LAUNCHES", right, true},
                   {"TIME EACH", right, true},
                   {"KERNEL"}});
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, changes.size()); ++i) shown.push_back(&changes[i].row());
  const std::vector<std::string> old_names = distinct_names(shown, comparison.before.rows);
  const std::vector<std::string> new_names = distinct_names(shown, comparison.after.rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const KernelChange& change = changes[i];
    const std::int64_t growth = change.growth().value_or(0);
    table.add({std::string(change_text(change.change)) + (change.guessed ? "?" : ""),
               growth == 0 ? "" : (growth > 0 ? "+" : "") + render::grouped_signed(growth),
               both(change, [](Row row) { return closure_text(row.placement); }),
               lacks_kokkos ? "" : both(change, [](Row row) { return mechanism_text(row.placement); }),
               arch_text(change), both(change, registers_text), both(change, stack_text), both(change, occupancy_text),
               code_growth_text(change), both(change, [](Row row) { return grouped(row.totals.launches); }),
               times_text(change), change.after != nullptr ? new_names[i] : old_names[i]},
              tone_of(change));
    for (const std::string& line : detail_lines(change)) table.add_line("  " + line);
  }
  if (changes.size() > top) table.add_line(render::others_row(changes.size() - top));
  if (folded.kernels != 0) table.add_line(folded_name(folded.kernels, folded.affected));
  return table;
}

Verdict verdict_of(const Comparison& comparison) {
  using Entry = const KernelChange&;
  const bool lacks_kokkos = comparison.is_foreign();
  Verdict verdict{Tone::good, {}};
  const auto say = [&](std::uint64_t kernels, const char* noun, const char* rest) {
    if (kernels != 0)
      verdict.lines.push_back(fmt::format("{} {} {}.", counted(kernels, noun), kernels == 1 ? "is" : "are", rest));
  };
  say(count(comparison, [](Entry one) { return one.mechanism_steps() > 0; }), "kernel", "on a worse mechanism");
  say(count(comparison, [](Entry one) { return one.before == nullptr && tone_of(one) == Tone::warning; }), "new kernel",
      "on constant or global memory");
  say(count(comparison, [](Entry one) { return one.change == Change::mixed; }), "kernel",
      "mixed: on a better mechanism, but with lower occupancy, a larger stack or new spills");
  say(count(comparison, [](Entry one) { return one.mechanism_steps() == 0 && one.has_worse_resources(); }), "kernel",
      lacks_kokkos ? "worse, with lower occupancy, a larger stack or new spills"
                   : "on the same mechanism, with lower occupancy, a larger stack or new spills");
  if (const std::uint64_t kernels = count(comparison, [](Entry one) { return one.has_new_slow_code(); }); kernels != 0)
    verdict.lines.push_back(counted(kernels, "kernel") + " gained FP64, a compare-and-swap loop or a 64-bit division.");
  if (!verdict.lines.empty()) verdict.tone = Tone::warning;
  say(count(comparison, [](Entry one) { return one.mechanism_steps() < 0 && one.change != Change::mixed; }), "kernel",
      "on a better mechanism");
  if (!has_static_info(comparison.before.rows) || !has_static_info(comparison.after.rows)) {
    const Side& side = has_static_info(comparison.before.rows) ? comparison.after : comparison.before;
    verdict = {Tone::warning, {side.name + " has no size information, so no size can be compared."}};
  } else if (verdict.lines.empty()) {
    verdict.lines.emplace_back(lacks_kokkos ? "No kernel is known to be worse." : "No kernel changed its mechanism.");
  }

  std::vector<std::string> tally;
  for (std::size_t i = 0; i < WordsOf<Change>::all.size(); ++i) {
    const auto change = static_cast<Change>(i);
    const std::uint64_t kernels = count(comparison, [&](Entry one) { return one.change == change; });
    if (kernels != 0) tally.push_back(fmt::format("{} {}", grouped(kernels), change_phrase(change)));
  }
  const std::uint64_t doubtful = count(comparison, [](Entry one) { return one.guessed; });
  if (!tally.empty()) {
    verdict.lines.push_back(
        fmt::format("{}{}.", fmt::join(tally, ", "),
                    doubtful != 0 ? "; " + counted(doubtful, "doubtful match") + " among them" : ""));
  }
  return verdict;
}

template <class Fact>
bool differ(const Comparison& comparison, Fact fact) {
  const auto facts_of = [&](const Side& side) {
    std::set<std::string> facts;
    for (Row row : side.rows) facts.insert(fact(row));
    facts.erase("");
    return facts;
  };
  const std::set<std::string> before = facts_of(comparison.before);
  const std::set<std::string> after = facts_of(comparison.after);
  return !before.empty() && !after.empty() && before != after;
}

}  // namespace

bool Comparison::is_foreign() const { return are_all_foreign(before.rows) && are_all_foreign(after.rows); }

std::string_view change_text(Change change) {
  if (change == Change::same) return "unchanged";
  return change == Change::unknown ? "not compared" : word(change);
}

std::string_view change_phrase(Change change) {
  if (change == Change::mechanism) return "on another mechanism at the same size";
  return change == Change::resources ? "with other resources at the same size" : change_text(change);
}

std::vector<std::string> member_lines(const KernelChange& change) {
  std::vector<std::string> lines;
  for (const auto& [path, type, old_size, new_size] : change.members) {
    if (lines.size() == most_members) {
      lines.push_back('[' + counted(change.members.size() - most_members, "other member") + ']');
      break;
    }
    const char* const sign = old_size && new_size ? "~" : (new_size ? "+" : "-");
    lines.push_back(fmt::format("{} {}{}: {}{}", sign, path, type.empty() ? "" : " (" + short_type(type) + ')',
                                old_size && new_size ? grouped(old_size) + " → " : "",
                                counted(new_size.value_or(old_size.value_or(0)), "byte")));
  }
  return lines;
}

std::vector<std::string> detail_lines(const KernelChange& change) {
  std::vector<std::string> lines = member_lines(change);
  if (change.change == Change::renamed) lines.insert(lines.begin(), "was " + change.before->name);
  append(lines, operation_lines(change));
  return lines;
}

std::vector<std::string> comparison_notices(const Comparison& comparison) {
  std::vector<std::string> lines;
  if (differ(comparison, [](Row row) { return row.placement.rules != nullptr ? row.placement.rules->name : ""; })) {
    lines.emplace_back("The inputs differ in their launch rules. --rules NAME applies one set to both.");
  }
  if (const std::string change = toolchain_change(comparison.before, comparison.after); !change.empty())
    lines.push_back("Between the inputs, " + change + '.');
  if (count(comparison,
            [](const KernelChange& one) { return one.mechanism_steps() < 0 && !one.compares_resources(); }) != 0) {
    lines.emplace_back("A better mechanism can cost registers and stack. A diff of two GPU builds shows those too.");
  }
  if (differ(comparison, [](Row row) { return row.fenced ? std::to_string(*row.fenced ? 1 : 0) : ""; })) {
    lines.emplace_back("The inputs differ in KSTAT_FENCE, so their times mean different things.");
  }
  if (differ(comparison, [](Row row) { return row.locked != nullptr ? "" : (row.totals.launches ? "run" : "scan"); })) {
    lines.emplace_back(
        "Only one input is a scan, so the kernels that the other's run did not launch seem new or gone.");
  }
  if (count(comparison, [](const KernelChange& one) {
        return one.change == Change::unknown && (one.before == nullptr || one.after == nullptr) &&
               one.row().site != nullptr;
      }) != 0) {
    lines.emplace_back("Kernels that one input could not have seen are not compared.");
  }
  return lines;
}

Page diff_page(const Comparison& comparison, const std::vector<KernelChange>& shown, std::size_t top,
               bool folds_kokkos) {
  const auto describe = [](const char* role, const Side& side) {
    return fmt::format("{}: {}", role, named_heading(side));
  };
  Page page{{describe("Old", comparison.before), describe("New", comparison.after)},
            verdict_of(comparison),
            table_of(comparison, shown, top, folds_kokkos),
            comparison_notices(comparison)};
  append(page.notices, architecture_notices(comparison.changes));
  if (count(comparison, [](const KernelChange& one) { return one.guessed && one.is_listed(); }) != 0) {
    page.notices.emplace_back(comparison.is_foreign() ? "A ? marks a doubtful match." : guess_notice);
  }
  const auto lacks_members = [&](const KernelChange& one) {
    return one.growth().value_or(0) != 0 && one.before->locked == nullptr && one.after->locked == nullptr &&
           (comparison.before.profile.layout_of(*one.before->kernel) == nullptr ||
            comparison.after.profile.layout_of(*one.after->kernel) == nullptr);
  };
  if (comparison.before.lock != nullptr || comparison.after.lock != nullptr)
    page.notices.emplace_back(
        "Beside a lock, the size of all code counts each kernel once, however many files have it.");
  if (count(comparison, lacks_members) != 0)
    page.notices.emplace_back("Build both with $(kstat flags --debug) to see which members changed.");
  return page;
}

}  // namespace kstat
