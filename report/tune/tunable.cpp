#include "tune/tunable.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include "classify/alternatives.hpp"
#include "render/units.hpp"

namespace kstat {

Mechanism Tunable::own() const {
  const Site& site = *row->site;
  if (site.has_flag(KSTAT_FLAG_RULED) && !site.closure_size && site.untuned_mechanism == Mechanism::unknown)
    return Mechanism::unknown;
  return row->placement.untuned != Mechanism::unknown ? row->placement.untuned : row->placement.mechanism;
}

// Kokkos may work out a team's size on another closure than it launches. A rule by the functor's size fits both.
KernelKey Tunable::rule_key() const {
  KernelKey narrowest = key;
  if (narrowest.functor_size != 0) narrowest.closure_size = 0;
  return narrowest.has_size() ? narrowest : key.without_size();
}

std::string Tunable::obstacle(Mechanism wanted) const {
  if (wanted == Mechanism::unknown || wanted == own()) return {};
  const Placement& placement = row->placement;
  const RuleSet& rules = own_or_latest_rules(*row->site, placement);
  switch (obstacle_to(wanted, *row->site, placement)) {
    case LaunchObstacle::graph_node:
      return "it is a graph's node";
    case LaunchObstacle::forced_global:
      return "its policy forces a global launch";
    case LaunchObstacle::no_such_mechanism:
      return fmt::format("the rules {} have no launch through {} memory", rules.name, word(wanted));
    case LaunchObstacle::too_large:
      return fmt::format("its closure has {}{} bytes, and the limit is {}",
                         placement.closure_min == placement.closure_max ? "" : "at least ",
                         render::grouped(placement.closure_min),
                         render::grouped(rules.valid_sizes(wanted).value().most));
    case LaunchObstacle::launch_bounds:
      return "it has launch bounds, with which Kokkos before 5.2 cannot compile a global launch";
    case LaunchObstacle::none:
      break;
  }
  return {};
}

std::vector<Tunable> tunables_of(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<Tunable> all;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.placement.mechanism == Mechanism::host) continue;
    std::optional<KernelKey> key = key_of(*row.site);
    if (!key) continue;
    Tunable& kernel = all.emplace_back(Tunable{&row, std::move(*key), &device_code_of(profile, row.kernel->site)});
    if (registers_limit_block(*row.site) && kernel.own() == row.site->mechanism)
      kernel.blocks = largest_blocks(*kernel.code);
  }
  return all;
}

std::uint64_t argument_limit(const KernelRow& row) {
  return own_or_latest_rules(*row.site, row.placement).light.argument_below;
}

bool takes_tuning(const KernelRow& row) {
  constexpr Version first_tunable = 40000;
  const Site& site = *row.site;
  return (site.backend == Backend::cuda || site.backend == Backend::hip) &&
         site.kokkos_version.value_or(first_tunable) >= first_tunable && !site.has_flag(KSTAT_FLAG_UNKNOWN_KOKKOS);
}

}  // namespace kstat
