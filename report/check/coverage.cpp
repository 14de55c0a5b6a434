#include "check/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/gaps/kinds.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

void add_if_most(Gaps& gaps, std::uint64_t hidden, std::uint64_t all, std::string_view what) {
  if (2 * hidden > all)
    gaps.add(gap::most_unchecked,
             fmt::format("{} of {} {}", render::grouped(hidden), render::counted(all, "kernel"), what));
}

// Those whose place another kernel has taken hide nothing, since that one is checked.
void add_missing(const std::vector<KernelChange>& changes, Gaps& gaps) {
  std::set<const KernelRow*> in_baseline;
  std::uint64_t missing = 0;
  std::uint64_t added = 0;
  for (const KernelChange& change : changes) {
    added += change.before == nullptr && is_users_on_gpu(change.after) ? 1U : 0U;
    if (!is_users_on_gpu(change.before) || (change.after == nullptr && change.change != Change::gone)) continue;
    in_baseline.insert(change.before);
    missing += change.after == nullptr ? 1 : 0;
  }
  gaps.add({.kind = 10 * missing > in_baseline.size() ? &gap::baseline_missing : &gap::gone,
            .count = missing,
            .total = in_baseline.size()});
  if (2 * (missing - std::min(missing, added)) > in_baseline.size())
    add_if_most(gaps, missing, in_baseline.size(), "of the baseline are missing");
}

}  // namespace

void add_coverage(const Side& side, const Criteria& criteria, std::uint64_t lost_captures, CheckResult& result) {
  Gaps& gaps = result.gaps;
  add_missing(result.changes, gaps);

  std::set<std::string_view> shared;
  for (const auto& [id, run] : side.profile.runs) {
    if (criteria.comparing.shared_libraries.count(run.executable.path) == 0) continue;
    gaps.add(gap::shared_library, run.program);
    shared.insert(run.program);
  }
  std::uint64_t all = 0;
  std::uint64_t in_shared = 0;
  for (const KernelRow& row : side.rows) {
    all += is_users_on_gpu(&row) ? 1U : 0U;
    in_shared += is_users_on_gpu(&row) ? shared.count(row.program) : 0;
  }
  add_if_most(gaps, in_shared, all, "were compared with themselves, in a library that the baseline loads too");
  add_if_most(gaps, lost_captures, all, "have lost their debug info or the hook");

  const std::set<CheckKind>& kinds = criteria.comparing.kinds;
  if (kinds.count(CheckKind::resources) != 0 || kinds.count(CheckKind::code) != 0) {
    const auto has_lost_code = [](const KernelChange& change) {
      const auto is_compiled = [](const CodeChange& code) { return code.after->registers.has_value(); };
      return is_users_on_gpu(change.after) && change.before != nullptr && change.before->shown_code().registers &&
             std::none_of(change.codes.begin(), change.codes.end(), is_compiled);
    };
    add_if_most(gaps,
                static_cast<std::uint64_t>(std::count_if(result.changes.begin(), result.changes.end(), has_lost_code)),
                all, "have lost their device code for the baseline's architectures");
  }
  // A GPU build shows the mechanisms of kernels that lack the hook.
  if (kinds.count(CheckKind::mechanism) != 0 && !has_gpu_build(side.rows))
    add_if_most(gaps, gaps.count(gap::unhooked), all + gaps.count(gap::unhooked), "are new and lack the hook");
}

}  // namespace kstat
