#include "diff/gaps.hpp"

#include "model/gaps/kinds.hpp"
#include "model/match/unseen.hpp"
#include "read/load/input_gaps.hpp"

namespace kstat {

bool is_unseen_in_baseline(const KernelChange& change) {
  const bool lacks_mechanism = change.before != nullptr ? change.before->placement.mechanism == Mechanism::unknown
                                                        : change.change == Change::unknown;
  return lacks_mechanism && change.after != nullptr &&
         mechanism_rank(change.after->placement.mechanism) > mechanism_rank(Mechanism::argument);
}

Gaps gaps_of_comparison(const Side& before, const Side& after, const std::vector<KernelChange>& changes) {
  Gaps gaps = after.gaps;
  const Gaps of_baseline = before.gaps.only({&gap::incomplete_run, &gap::unread_file, &gap::unread_databases});
  for (Gap gap : of_baseline.all()) {
    for (std::string& detail : gap.details) detail.insert(0, before.name + ": ");
    gaps.add(gap);
  }
  if (before.lock != nullptr && is_incomplete(before) && !is_incomplete(after)) gaps.add(gap::incomplete_lock);
  for (const KernelChange& change : changes) {
    if (is_unseen_in_baseline(change) && !change.after->is_kokkos_own()) gaps.add(gap::not_compared);
  }
  const std::set<std::string> had_hook = source_files(before.profile, true);
  const std::set<std::string> had_none = source_files(before.profile, false);
  for (const std::string& file : source_files(after.profile, false)) {
    if (had_none.count(file) == 0 && had_hook.count(file) != 0) gaps.add(gap::lost_hook, file);
  }
  gaps.remove(gap::unhooked_file);
  for (const std::string& file : files_that_may_hide_kernels(after.profile, after.rows)) {
    if (had_none.count(file) == 0 && had_hook.count(file) == 0) gaps.add(gap::unhooked_file, file);
  }
  return gaps;
}

}  // namespace kstat
