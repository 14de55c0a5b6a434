// What else a placed kernel could take: for advice, the study and tuning.
#pragma once

#include "classify/placement.hpp"

namespace kstat {

// Whether `a` has a cheaper mechanism than `b`, with each at the top of its range.
inline bool is_better(const Placement& a, const Placement& b) { return a.at_worst < b.at_worst; }

// Whether the closure's size alone gives the mechanism, so that the rules can be trusted with another size or hint.
bool size_explains_mechanism(const Site& site, const Placement& placement);

// Whether `rules` give the kernel's mechanism to any size in its range.
bool could_have_chosen(const RuleSet& rules, const Site& site, const Placement& placement);

// The estimate if the closure shrank to `bytes`. Without rules of its own, a kernel takes the oldest that fit it.
Placement if_shrunk_to(std::uint64_t bytes, const Site& site, Placement placement);

// A launch symbol gives no Kokkos version. Its kernel gets the latest rules, which allow the most.
const RuleSet& own_or_latest_rules(const Site& site, const Placement& placement);

// Why Kokkos could not launch a kernel with another mechanism than the one that it chose.
enum class LaunchObstacle : std::uint8_t {
  none,
  graph_node,
  forced_global,
  no_such_mechanism,
  too_large,
  launch_bounds
};

LaunchObstacle obstacle_to(Mechanism wanted, const Site& site, const Placement& placement);

}  // namespace kstat
