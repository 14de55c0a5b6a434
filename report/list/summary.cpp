#include "list/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lint/sentences.hpp"
#include "list/groups.hpp"
#include "model/rows/foreign.hpp"
#include "model/summary/notices.hpp"
#include "read/load/input_gaps.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::Tone;

std::string subject(const Group& group, const Totals& all) {
  std::string kernels = counted(group.kernels, "kernel");
  if (!group.totals.launches) return kernels;
  return fmt::format("{} ({} of launches)", kernels, render::share(*group.totals.launches, all.launches.value_or(0)));
}

Verdict without_static_info(const Profile& profile) {
  if (const std::optional<Version> version = unknown_kokkos(profile)) {
    return {Tone::warning,
            {fmt::format("No size information: the hook does not know Kokkos {}, and recorded nothing.",
                         version_text(*version)),
             "It knows Kokkos " + known_kokkos_versions() + ". Counts and times are still right."}};
  }
  return {Tone::warning, {"No size information: these kernels were compiled without the hook.", how_to_hook}};
}

Verdict without_kernels(const Profile& profile) {
  if (!profile.kernels.empty()) return {Tone::plain, {"No kernel matches."}};
  const auto skipped = [](const auto& entry) { return entry.second.notes.count(note::skipped_launches) != 0; };
  if (std::any_of(profile.runs.begin(), profile.runs.end(), skipped)) {
    return {Tone::warning,
            {"No launch was recorded: all came during a pause, or outside the regions that KSTAT_REGIONS names."}};
  }
  if (!lost_processes(profile).empty()) return {Tone::warning, {"No launch was saved."}};
  if (profile.has_recorded_run()) return {Tone::plain, {"No kernel was launched."}};
  if (unknown_kokkos(profile)) return without_static_info(profile);
  return {Tone::warning,
          {"No kernel was found: there is no record of the hook, and no CUDA or HIP kernel.", how_to_hook,
           "If the kernels are in a library that it loads while it runs, scan that."}};
}

std::string launch_line(const Group& group, const Totals& all, Mechanism mechanism, Evidence evidence) {
  const char* const exact_verb = group.kernels == 1 ? "launches" : "launch";
  return fmt::format("{} {} through {} memory.", subject(group, all),
                     evidence == Evidence::exact ? exact_verb : "would launch", word(mechanism));
}

Verdict on_mechanisms(const Profile& profile, const std::vector<KernelRow>& rows, bool has_findings, const Gaps& gaps) {
  if (rows.empty()) return without_kernels(profile);
  if (!has_static_info(rows)) return without_static_info(profile);

  std::map<std::pair<Mechanism, Evidence>, Group> affected;
  Group borderline;
  std::map<bool, Group> placed;  // By whether it is exact.
  for (const KernelRow& row : rows) {
    const Placement& placement = row.placement;
    if (placement.evidence == Evidence::none || row.never_ran()) continue;
    placed[placement.evidence == Evidence::exact].add(row, row.totals);
    if (placement.is_affected()) affected[{placement.mechanism, placement.evidence}].add(row, row.totals);
    if (placement.evidence == Evidence::borderline) borderline.add(row, row.totals);
  }
  if (placed.empty()) return {Tone::warning, {"No mechanism is known for the kernels that are listed or that ran."}};

  const Totals all = totals_of(rows);
  Verdict result{Tone::warning, {}};
  for (const auto& [key, group] : affected) result.lines.push_back(launch_line(group, all, key.first, key.second));
  if (borderline.kernels != 0) {
    result.lines.push_back(fmt::format("{} {} too near a threshold to be sure (marked ?).", subject(borderline, all),
                                       borderline.kernels == 1 ? "is" : "are"));
  }
  if (!result.lines.empty()) return result;
  const char* const verb = placed.count(false) != 0 ? "would launch" : "launches";
  if (!gaps.empty())
    return {Tone::plain, {fmt::format("No kernel that kstat saw {} through constant or global memory.", verb)}};
  return {Tone::good,
          {fmt::format("{} kernel {} through constant or global memory.", has_findings ? "No" : "Nothing to tune: no",
                       verb)}};
}

// For kernels outside Kokkos that have no concern.
Verdict on_foreign_code(const std::vector<KernelRow>& rows, bool is_all_clear) {
  const auto is_unknown = [](const KernelRow& row) {
    return !row.shown_code().stack_bytes || !row.shown_code().counts;
  };
  const auto unknown = static_cast<std::uint64_t>(std::count_if(rows.begin(), rows.end(), is_unknown));
  if (unknown != 0) {
    return {Tone::plain,
            {"kstat saw no spills, large stack or slow code, but does not know the stack or the instructions of " +
             counted(unknown, "kernel") + '.'}};
  }
  if (!is_all_clear) return {Tone::plain, {"No kernel that kstat saw has spills, a large stack or slow code."}};
  return {Tone::good, {"Nothing to tune: no kernel has spills, a large stack or slow code."}};
}

}  // namespace

Verdict report_verdict(const Profile& profile, const std::vector<KernelRow>& rows, const LintResult& found,
                       const std::vector<Concern>& concerns, const Priorities& priorities, const Gaps& gaps) {
  const std::vector<std::string> findings = lint_summary(found);
  const std::vector<std::string> counts = concern_counts(concerns);
  const auto is_in_code = [](const Concern& one) { return one.cause->is_in_code; };
  const bool has_findings = !priorities.large_templates.empty() || !findings.empty() ||
                            std::any_of(concerns.begin(), concerns.end(), is_in_code);
  Verdict result;
  if (!are_all_foreign(rows)) {
    result = on_mechanisms(profile, rows, has_findings, gaps);
  } else if (counts.empty()) {
    result = on_foreign_code(rows, !has_findings && gaps.empty());
  }
  result.lines.insert(result.lines.begin(), findings.begin(), findings.end());
  append(result.lines, counts);
  if (priorities.code_bytes && priorities.large_templates.empty())
    result.lines.push_back("The machine code has " + counted(*priorities.code_bytes, "byte") +
                           ": --by template says where.");
  if (!findings.empty() || !counts.empty()) result.tone = Tone::warning;
  return result;
}

}  // namespace kstat
