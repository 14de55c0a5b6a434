// Holds kernels against limits and a baseline.
#pragma once

#include "analysis/diff.hpp"

namespace kstat {

struct Allowance {
  std::optional<std::uint64_t> closure_size;
  std::optional<std::uint64_t> functor_size;
  std::optional<Mechanism> mechanism;

  bool any() const { return closure_size || functor_size || mechanism; }
};

// The first line whose pattern matches a kernel gives its limits.
struct BudgetLine {
  std::string place;  // As "budget.csv:3".
  std::string pattern;
  Allowance limits;
};

struct Criteria {
  std::optional<std::uint64_t> max_closure_size;
  std::vector<BudgetLine> budget;
  const std::vector<KernelChange>* changes = nullptr;  // Since the baseline, if there is one.
  bool allow_new = false;
};

// `too_near` is no failure: the likely mechanism passes, but the estimate is borderline.
enum class Fault : std::uint8_t { worse, slow_and_new, mechanism, closure_size, functor_size, unknown_size, too_near };

template <>
struct WordsOf<Fault> {
  static constexpr std::array all{"worse",        "new",          "mechanism", "closure-size",
                                  "functor-size", "unknown-size", "borderline"};
};

struct Finding {
  const KernelRow* row;
  Fault fault;
  std::string_view criterion;  // An option, or a budget line's place.
  Allowance limits;            // For the baseline, its mechanism.
  const KernelChange* change = nullptr;

  bool fails() const { return fault != Fault::too_near; }
};

// It points into the rows and the criteria.
struct CheckResult {
  std::vector<Finding> findings;  // Failures first.
  std::size_t checked = 0;        // Kernels that some criterion applied to.
  std::size_t failed = 0;
  std::size_t gone = 0;  // Kernels of the baseline alone.
  std::vector<const BudgetLine*> unused_lines;
};

// Throws an Error unless some kernel has a GPU launch mechanism.
void require_static_info(const Side& side);

// Throws an Error if any one criterion has no kernel to look at.
CheckResult check(const Side& side, const Criteria& criteria);

}  // namespace kstat
