#include "analysis/check.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/pattern.hpp"
#include "store/error.hpp"

namespace kstat {
namespace {

bool goes_to_gpu(const KernelRow& row) { return step_of(row.placement.mechanism) != 0; }

class Checker {
 public:
  void check_size(const Side& side, std::uint64_t limit) {
    for (const KernelRow& row : side.rows) {
      if (goes_to_gpu(row)) apply({&row, {}, "--max-closure-size", {limit, {}, {}}});
    }
  }

  void check_budget(const Side& side, const std::vector<BudgetLine>& budget) {
    std::vector<bool> used(budget.size());
    for (const KernelRow& row : side.rows) {
      if (!goes_to_gpu(row) && !row.lacks_hook()) continue;
      const std::vector<std::string> names = names_of(row, side.profile);
      for (std::size_t i = 0; i < budget.size(); ++i) {
        const auto fits = [&](const std::string& name) { return matches(budget[i].pattern, name); };
        if (std::none_of(names.begin(), names.end(), fits)) continue;
        if (row.site == nullptr && budget[i].pattern == "*") break;  // A library's kernel is not meant by that.
        used[i] = true;
        if (budget[i].limits.any()) apply({&row, {}, budget[i].place, budget[i].limits});
        break;
      }
    }
    bool has_limited = false;
    for (std::size_t i = 0; i < budget.size(); ++i) {
      if (!used[i]) result_.unused_lines.push_back(&budget[i]);
      has_limited = has_limited || (used[i] && budget[i].limits.any());
    }
    if (!has_limited) {
      throw Error(budget.front().place + ": no pattern with a limit, from here on, matches a kernel of " + side.name +
                  "; kstat report lists their names, which in a scan are not labels");
    }
  }

  // A kernel with no mechanism in the baseline is held to the best one, so that a new name cannot hide a growth.
  void check_baseline(const Side& side, const std::vector<KernelChange>& changes, bool allow_new) {
    bool looked = false;
    for (const KernelChange& change : changes) {
      const bool is_new = change.before == nullptr || !goes_to_gpu(*change.before);
      if (change.after == nullptr && !is_new) ++result_.gone;
      if (change.after == nullptr || !(goes_to_gpu(*change.after) || (!is_new && change.after->lacks_hook()))) continue;
      if (is_new && allow_new) continue;
      looked = true;
      const Mechanism allowed = is_new ? Mechanism::argument : change.before->placement.mechanism;
      apply({change.after, {}, "--baseline", {{}, {}, allowed}, &change}, is_new ? Fault::slow_and_new : Fault::worse);
    }
    if (!looked)
      throw Error(side.name + ": no kernel of it is in the baseline, so --allow-new leaves nothing to check");
  }

  CheckResult result() && {
    result_.checked = checked_.size();
    result_.failed = failed_.size();
    const auto order = [](const Finding& finding) {
      const KernelRow& row = *finding.row;
      return std::tuple(finding.fault, ~row.placement.closure_size.value_or(0), std::string_view(row.name), row.id);
    };
    std::stable_sort(result_.findings.begin(), result_.findings.end(),
                     [&](const Finding& a, const Finding& b) { return order(a) < order(b); });
    return std::move(result_);
  }

 private:
  void apply(const Finding& subject, Fault worse_mechanism = Fault::mechanism) {
    const KernelRow& row = *subject.row;
    const Allowance& limits = subject.limits;
    checked_.insert(&row);
    if (row.site == nullptr) return add(subject, Fault::unknown_size);
    // A launch symbol does not give every size, and a limit that could not be checked has not been kept.
    const auto hold = [&](std::optional<std::uint64_t> size, std::optional<std::uint64_t> limit, Fault fault) {
      if (limit && (!size || size > limit)) add(subject, size ? fault : Fault::unknown_size);
    };
    hold(row.placement.closure_size, limits.closure_size, Fault::closure_size);
    hold(row.site->functor_size, limits.functor_size, Fault::functor_size);
    if (!limits.mechanism) return;
    if (step_of(row.placement.mechanism) > step_of(*limits.mechanism)) return add(subject, worse_mechanism);

    const bool at_limit = row.placement.mechanism == limits.mechanism && limits.mechanism != Mechanism::global;
    const bool is_as_before = subject.change != nullptr && subject.change->change == Change::same;
    if (row.placement.evidence == Evidence::borderline && at_limit && !is_as_before) add(subject, Fault::too_near);
  }

  void add(Finding finding, Fault fault) {
    finding.fault = fault;
    if (finding.fails()) failed_.insert(finding.row);
    result_.findings.push_back(finding);
  }

  CheckResult result_;
  std::unordered_set<const KernelRow*> checked_;
  std::unordered_set<const KernelRow*> failed_;
};

}  // namespace

void require_static_info(const Side& side) {
  if (std::any_of(side.rows.begin(), side.rows.end(), goes_to_gpu)) return;
  if (side.rows.empty()) throw Error(side.name + ": no kernel in it, so nothing can be checked");
  const auto on_host = [](const KernelRow& row) { return row.placement.mechanism == Mechanism::host; };
  if (std::any_of(side.rows.begin(), side.rows.end(), on_host)) {
    throw Error(side.name + ": all its kernels with static info run on the host, so nothing can be checked");
  }
  throw Error(side.name +
              ": no static info, so nothing can be checked; add $(kstat flags) to the C++ compiler's flags, or link "
              "the CMake target kstat::hook, and rebuild");
}

CheckResult check(const Side& side, const Criteria& criteria) {
  require_static_info(side);
  Checker checker;
  if (criteria.changes != nullptr) checker.check_baseline(side, *criteria.changes, criteria.allow_new);
  if (!criteria.budget.empty()) checker.check_budget(side, criteria.budget);
  if (criteria.max_closure_size) checker.check_size(side, *criteria.max_closure_size);
  return std::move(checker).result();
}

}  // namespace kstat
