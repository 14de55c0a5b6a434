#include "costs/costs.hpp"

#include <algorithm>
#include <cmath>

#include "classify/alternatives.hpp"

namespace kstat {
namespace {

// Nanoseconds by closure size.
using Curve = std::map<std::uint64_t, double>;
using Curves = std::map<Mechanism, Curve>;

// A size that was measured more than once has the least of its times.
Curves curves_for(const RuleSet& rules, const std::vector<LaunchTime>& times) {
  Curves curves;
  for (const auto& [backend, mechanism, size, nanoseconds] : times) {
    if (backend != rules.backend) continue;
    Curve& curve = curves[mechanism != Mechanism::unknown ? mechanism : rules.no_hint.mechanism(size)];
    double& kept = curve.try_emplace(size, nanoseconds).first->second;
    kept = std::min(kept, nanoseconds);
  }
  return curves;
}

std::optional<double> time_at(const Curve& curve, std::uint64_t size) {
  const auto above = curve.lower_bound(size);
  if (above == curve.end()) return std::nullopt;
  if (above->first == size) return above->second;
  if (above == curve.begin()) return std::nullopt;
  const auto below = std::prev(above);
  const double part = static_cast<double>(size - below->first) / static_cast<double>(above->first - below->first);
  return below->second + part * (above->second - below->second);
}

std::uint64_t whole(double nanoseconds) {
  return static_cast<std::uint64_t>(std::llround(std::clamp(nanoseconds, 0.0, 9e18)));
}

}  // namespace

void add_costs(std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times) {
  std::map<const RuleSet*, Curves> by_rules;
  for (KernelRow& row : rows) {
    const Placement& placement = row.placement;
    if (placement.evidence == Evidence::borderline || !placement.closure_size) continue;
    const RuleSet* rules = &own_or_latest_rules(*row.site, placement);
    const auto [entry, is_new] = by_rules.try_emplace(rules);
    if (is_new) entry->second = curves_for(*rules, times);

    const std::optional<double> time = time_at(entry->second[placement.mechanism], *placement.closure_size);
    if (!time) continue;
    row.launch_ns = whole(*time);
    const Curve& arguments = entry->second[Mechanism::argument];
    if (arguments.empty() || !row.totals.launches) continue;
    row.cost_ns = whole((*time - arguments.begin()->second) * static_cast<double>(*row.totals.launches));
  }
}

}  // namespace kstat
