// Launch rules with a user's own thresholds.
#pragma once

#include <map>

#include "classify/rules.hpp"

namespace kstat {

struct Limits {
  std::uint64_t argument_below = 0;
  // By default all of a GPU's constant memory that Kokkos uses, and none on SYCL.
  std::optional<std::uint64_t> constant_below;

  bool are_in_order() const { return constant_below.value_or(0) == 0 || constant_below >= argument_below; }
};

struct Thresholds {
  std::string name;
  RulesChoice base;  // It gives the closures' sizes.
  // A hint that is not here keeps the base's limits. If it has no effect in the base, it still has none.
  std::map<Hint, Limits> limits;
};

// The rule sets that it makes last as long as the process, as those of rule_sets() do.
RulesChoice with_thresholds(const Thresholds& thresholds);

}  // namespace kstat
