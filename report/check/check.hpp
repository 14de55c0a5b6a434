// Holds kernels against limits and a baseline.
#pragma once

#include <list>
#include <set>

#include "check/rules.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// The first line whose pattern matches a kernel gives its limits.
struct BudgetLine {
  std::string place;  // As "budget.csv:3".
  std::string pattern;
  Allowance limits;
};

struct Criteria {
  std::optional<std::uint64_t> max_closure_size;
  std::optional<std::uint64_t> max_registers;
  std::optional<std::uint64_t> max_stack;
  std::vector<BudgetLine> budget;
  const Side* baseline = nullptr;
  const std::vector<KernelChange>* changes = nullptr;  // Since the baseline.
  std::vector<const StepChange*> steps;
  bool keeps_resources = false;
  bool allow_new = false;
  bool strict = false;
  std::set<std::string> baseline_libraries;  // The paths of those that a baseline's binary loads today.

  // If not, the check looks only at the build's tuning header.
  bool has_limits() const {
    return max_closure_size || max_registers || max_stack || !budget.empty() || baseline != nullptr;
  }
};

// It points into the rows and the criteria.
struct CheckResult {
  std::vector<CheckFinding> findings;  // Of kernels, by rule.
  std::vector<CheckFinding> gains;     // Of a time step.
  Gaps gaps;
  std::size_t checked = 0;  // Kernels that some criterion applied to.
  std::size_t failed = 0;
  std::size_t slow = 0;  // The warnings of slow code, which are the last of `findings`.
  bool strict = false;
  std::set<std::string> archs;     // Those on which resources were checked.
  std::list<KernelChange> splits;  // Findings point into it.

  bool passes() const { return failed == 0 && gains.empty() && !gaps.fail(strict); }
};

// Throws an Error unless some kernel has a GPU launch mechanism.
void require_static_info(const Side& side);

// Throws an Error if any one criterion has no kernel to look at.
CheckResult check(const Side& side, const Criteria& criteria);

// For two runs without static info, of which only the steps can be compared.
CheckResult check_steps_alone(const Side& side, const Criteria& criteria);

}  // namespace kstat
