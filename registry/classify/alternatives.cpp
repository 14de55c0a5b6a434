#include "classify/alternatives.hpp"

#include <kstat/record.h>

#include <algorithm>

namespace kstat {

bool size_explains_mechanism(const Site& site, const Placement& placement) {
  if (placement.rules == nullptr || !placement.closure_size) return false;
  if (site.has_flag(KSTAT_FLAG_RULED) && placement.evidence == Evidence::exact) return false;
  return placement.mechanism == placement.rules->ladder(site).mechanism(*placement.closure_size);
}

bool could_have_chosen(const RuleSet& rules, const Site& site, const Placement& placement) {
  const std::optional<SizeBound> sizes = rules.ladder(site).sizes_of(placement.mechanism);
  return sizes && placement.closure_max.value_or(sizes->least) >= sizes->least &&
         placement.closure_min.value_or(0) <= sizes->most.value_or(UINT64_MAX);
}

Placement if_shrunk_to(std::uint64_t bytes, const Site& site, Placement placement) {
  const RuleSet* rules = placement.rules;
  for (const RuleSet& other : rule_sets()) {
    const bool fits = other.backend == site.backend &&
                      other.ladder(site).mechanism(placement.closure_min.value_or(0)) == placement.mechanism;
    if (placement.rules == nullptr && fits) rules = &other;
  }
  if (rules == nullptr) return placement;
  placement.mechanism = std::min(placement.mechanism, rules->ladder(site).mechanism(bytes));
  placement.evidence = Evidence::estimate;
  return placement;
}

const RuleSet& own_or_latest_rules(const Site& site, const Placement& placement) {
  return placement.rules != nullptr ? *placement.rules : rules_for(site.backend, std::nullopt);
}

LaunchObstacle obstacle_to(Mechanism wanted, const Site& site, const Placement& placement) {
  constexpr Version first_with_bounded_global = 50200;
  if (site.linkage.route == Route::graph) return LaunchObstacle::graph_node;
  if (site.hint == Hint::force_global) return LaunchObstacle::forced_global;
  const RuleSet& rules = own_or_latest_rules(site, placement);
  const std::optional<SizeBound> valid = rules.valid_sizes(wanted);
  if (!valid) return LaunchObstacle::no_such_mechanism;
  if (valid->most && placement.closure_min > valid->most) return LaunchObstacle::too_large;
  const bool cannot_compile = wanted == Mechanism::global && site.max_threads && rules.backend == Backend::cuda &&
                              site.kokkos_version.value_or(first_with_bounded_global) < first_with_bounded_global;
  return cannot_compile ? LaunchObstacle::launch_bounds : LaunchObstacle::none;
}

}  // namespace kstat
