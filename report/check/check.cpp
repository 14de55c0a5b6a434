#include "check/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/coverage.hpp"
#include "check/demands.hpp"
#include "check/step_rules.hpp"
#include "diff/gaps.hpp"
#include "lint/record.hpp"
#include "model/findings/slow_code.hpp"
#include "model/gaps/kinds.hpp"
#include "model/match/unseen.hpp"
#include "model/tuning/tuning_gaps.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

// With no limit and no baseline, a check looks only at the build's tuning header.
void demand_tuning(Demands& demands) {
  for (const KernelRow& row : demands.side().rows) {
    if (goes_to_gpu(row) && row.site->has_flag(KSTAT_FLAG_TUNING)) demands.add({&row, {}, "--strict"});
  }
  if (!demands.result().checked.empty()) return;
  throw Error(
      "nothing to check: write a baseline with kstat check --accept, or give --baseline, --budget, --max-closure-size, "
      "--max-registers or --max-stack");
}

// Returns how many kernels' captures only the baseline shows.
std::uint64_t check_lint(const Side& side, const Criteria& criteria, CheckResult& result) {
  const LintResult found = new_findings(*criteria.baseline, side, result.changes, criteria.lint);
  for (const LintFinding& one : found.findings) {
    if (one.is_harmless) continue;
    CheckFinding& finding = result.findings.emplace_back(CheckFinding{one, {one.row, {}, "--baseline"}});
    finding.kind = CheckKind::lint;
    finding.member = one.member.value_or("");
  }
  for (const KernelRow& row : side.rows) {
    if (is_users_on_gpu(&row)) result.checked.insert(&row);
  }
  result.gaps.add(found.gaps);
  result.kinds.insert(CheckKind::lint);
  result.mended_errors = found.mended_errors;
  return found.lost_captures;
}

void compare(const Side& side, const Criteria& criteria, CheckResult& result) {
  const Side& baseline = *criteria.baseline;
  const Comparing& comparing = criteria.comparing;
  if (comparing.wants(CheckKind::steps)) result.steps = steps_to_check(baseline, side, comparing.regions);
  // Steps need no hook.
  const bool has_only_steps = !result.steps.empty() && !criteria.limits.any() && !comparing.needs_resources &&
                              (comparing.kinds.size() == 1 || !has_mechanisms(baseline));
  if (!has_only_steps) {
    require_mechanisms(baseline);
    require_mechanisms(side);
  }
  result.changes = changes_since(baseline, side);
  result.gaps.add(gaps_of_comparison(baseline, side, result.changes));

  Demands demands(side, result);
  if (!has_only_steps) demand_baseline(baseline, comparing, demands);
  demand_limits(criteria.limits, demands);
  demands.judge(&baseline, criteria.limits.any());
  if (comparing.wants(CheckKind::code) && !has_only_steps) {
    check_slow_code(result.changes, result.findings, result.gaps);
  } else {
    result.gaps.remove(gap::undecoded_code);
  }
  const std::uint64_t lost =
      comparing.wants(CheckKind::lint) && !has_only_steps ? check_lint(side, criteria, result) : 0;
  if (comparing.wants(CheckKind::steps)) check_steps(baseline, side, result);
  if (!has_only_steps) add_coverage(side, criteria, lost, result);
  if (result.kinds.empty() && !criteria.limits.any()) {
    throw Error(
        fmt::format("{} and {} have nothing to compare: resources and code need GPU builds for one architecture, "
                    "and steps needs runs with a region around the time step",
                    side.name, baseline.name));
  }
}

}  // namespace

bool has_mechanisms(const Side& side) { return std::any_of(side.rows.begin(), side.rows.end(), goes_to_gpu); }

void require_mechanisms(const Side& side) {
  if (has_mechanisms(side)) return;
  if (side.rows.empty()) throw Error(side.name + ": no kernel in it, so nothing can be checked");
  const auto on_host = [](const KernelRow& row) { return row.placement.mechanism == Mechanism::host; };
  if (std::any_of(side.rows.begin(), side.rows.end(), on_host)) {
    throw Error(side.name + ": all its kernels of known size run on the host, so nothing can be checked");
  }
  throw Error(
      side.name +
      ": no size information, so nothing can be checked; add $(kstat flags) to the C++ compiler's flags, or link "
      "the CMake target kstat::hook, and rebuild");
}

CheckResult check(const Side& side, const Criteria& criteria) {
  CheckResult result;
  result.strict = criteria.strict;
  if (criteria.baseline == nullptr) result.gaps = side.gaps;
  result.gaps.add(tuning_gaps(side));
  result.gaps.add(gaps_of_code(side));
  if (criteria.baseline != nullptr) {
    compare(side, criteria, result);
  } else {
    require_mechanisms(side);
    Demands demands(side, result);
    demand_limits(criteria.limits, demands);
    if (!criteria.limits.any()) demand_tuning(demands);
    demands.judge(nullptr, criteria.limits.any());
    warn_of_slow_code(side, result.findings);
  }
  // What will crash comes before what is slower.
  const auto order = [](const CheckFinding& one) { return std::tuple(one.severity, one.kind != CheckKind::lint); };
  std::stable_sort(result.findings.begin(), result.findings.end(),
                   [&](const CheckFinding& a, const CheckFinding& b) { return order(a) < order(b); });
  return result;
}

}  // namespace kstat
