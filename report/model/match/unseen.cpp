#include "model/match/unseen.hpp"

#include <algorithm>

#include "model/gaps/kinds.hpp"
#include "model/rows/foreign.hpp"

namespace kstat {
namespace {

// Whether it has a scan, and so also the kernels that no run launched.
bool is_scanned(const Side& side) {
  if (side.lock != nullptr) {
    const std::vector<LockedProgram>& all = side.lock->programs;
    return std::any_of(all.begin(), all.end(), [](const LockedProgram& program) { return !program.is_run_alone; });
  }
  const auto& runs = side.profile.runs;
  return std::any_of(runs.begin(), runs.end(), [](const auto& entry) { return entry.second.is_scan(); });
}

// Before format 3, a scan did not say that it had left any out.
bool may_lack_foreign(const Side& side) {
  const auto& runs = side.profile.runs;
  const bool is_old =
      std::any_of(runs.begin(), runs.end(), [](const auto& entry) { return entry.second.first_format < 3U; });
  return side.profile.greatest_note(note::left_out_kernels) != 0 ||
         (is_old && std::none_of(side.rows.begin(), side.rows.end(), is_foreign));
}

}  // namespace

bool is_incomplete(const Side& side) {
  if (side.lock != nullptr) return side.lock->is_incomplete;
  return !side.gaps.only({&gap::incomplete_run, &gap::unread_file, &gap::missing_library}).empty();
}

std::vector<KernelChange> changes_since(const Side& baseline, const Side& now) {
  const bool has_only_launched = !is_scanned(baseline);
  const bool lacks_foreign = may_lack_foreign(baseline);
  const bool now_lacks_foreign = may_lack_foreign(now);
  const bool has_gained_hook =
      baseline.profile.sum_of_note(note::unhooked_kernels) > now.profile.sum_of_note(note::unhooked_kernels);
  std::set<std::string_view> programs;
  for (const KernelRow& row : baseline.rows) programs.insert(row.program);
  const bool may_lack_programs = is_incomplete(baseline);

  std::vector<KernelChange> changes = diff(baseline, now);
  for (KernelChange& change : changes) {
    if (change.change == Change::gone && now_lacks_foreign && is_foreign(*change.before))
      change.change = Change::unknown;
    if (change.change != Change::added) continue;
    const KernelRow& row = *change.after;
    if ((has_only_launched && row.totals.launches.value_or(0) == 0) || (lacks_foreign && is_foreign(row)) ||
        has_gained_hook || (may_lack_programs && (has_only_launched || programs.count(row.program) == 0)))
      change.change = Change::unknown;
  }
  return changes;
}

}  // namespace kstat
