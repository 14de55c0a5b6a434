// Holds kernels against limits and a baseline.
#pragma once

#include <list>
#include <memory>
#include <set>

#include "check/rules.hpp"
#include "lint/lint.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// The first line whose pattern matches a kernel gives its limits.
struct BudgetLine {
  std::string place;  // As "budget.csv:3".
  std::string pattern;
  Allowance limits;
};

struct CheckLimits {
  std::optional<std::uint64_t> max_closure_size;
  std::optional<std::uint64_t> max_registers;
  std::optional<std::uint64_t> max_stack;
  std::vector<BudgetLine> budget;

  bool any() const { return max_closure_size || max_registers || max_stack || !budget.empty(); }
};

// What to compare with a baseline.
struct Comparing {
  std::set<CheckKind> kinds;
  bool needs_resources = false;      // It is an error if they cannot be compared.
  std::vector<std::string> regions;  // Of time steps, which are needed too. With none, kstat picks one.
  bool allow_new = false;
  std::optional<double> max_code_growth;   // In per cent.
  std::set<std::string> shared_libraries;  // The paths of those that a baseline's binary loads today.

  bool wants(CheckKind kind) const { return kinds.count(kind) != 0; }
};

struct Criteria {
  CheckLimits limits;
  const Side* baseline = nullptr;
  Comparing comparing;
  LintOptions lint;
  bool strict = false;
};

// It points into both sides and the criteria.
struct CheckResult {
  std::vector<CheckFinding> findings;  // The worst first.
  Gaps gaps;
  std::set<CheckKind> kinds;           // Those that were compared.
  std::set<const KernelRow*> checked;  // Kernels that some criterion applied to.
  bool strict = false;
  std::set<std::string> archs;        // Those on which resources were checked.
  std::vector<KernelChange> changes;  // Since the baseline.
  std::list<KernelChange> splits;     // Guesses for those that `changes` has as new.
  std::vector<std::unique_ptr<StepChange>> steps;
  std::size_t mended_errors = 0;  // Of lint.

  bool passes() const { return (findings.empty() || !findings.front().fails) && !gaps.fail(strict); }
};

inline bool goes_to_gpu(const KernelRow& row) { return mechanism_rank(row.placement.mechanism) != 0; }

// The user cannot change the code of Kokkos's own kernels.
inline bool is_users_on_gpu(const KernelRow* row) {
  return row != nullptr && goes_to_gpu(*row) && !row->is_kokkos_own();
}

// Whether some kernel has a GPU launch mechanism. The second throws an Error if none has.
bool has_mechanisms(const Side& side);
void require_mechanisms(const Side& side);

// Throws an Error if a criterion that the user named has nothing to look at.
CheckResult check(const Side& side, const Criteria& criteria);

}  // namespace kstat
