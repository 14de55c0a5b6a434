#include "costs/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "render/units.hpp"

namespace kstat {

std::vector<std::string> missing_cost_lines(const std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times) {
  if (times.empty()) return {};
  std::set<std::string_view> measured;
  for (const LaunchTime& time : times) measured.insert(backend_title(time.backend));

  std::uint64_t other_backend = 0;
  std::uint64_t not_covered = 0;
  for (const KernelRow& row : rows) {
    const Placement& placement = row.placement;
    if (row.launch_ns || placement.evidence == Evidence::none || placement.mechanism == Mechanism::host) continue;
    const Backend backend = placement.rules != nullptr ? placement.rules->backend : row.site->backend;
    ++(measured.count(backend_title(backend)) == 0 ? other_backend : not_covered);
  }

  std::vector<std::string> lines;
  if (other_backend != 0) {
    lines.push_back(fmt::format("No cost for {}: the cost file was measured on another backend ({}).",
                                render::counted(other_backend, "kernel"), fmt::join(measured, ", ")));
  }
  if (not_covered != 0) {
    lines.push_back(fmt::format("No cost for {}: borderline, or with a size and mechanism that were not measured.",
                                render::counted(not_covered, "kernel")));
  }
  return lines;
}

std::vector<std::string> cost_lines(const std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times) {
  std::vector<std::string> lines = missing_cost_lines(rows, times);
  Totals sum;
  for (const KernelRow& row : rows) sum.add({std::nullopt, row.cost_ns});
  if (sum.total_ns) {
    lines.insert(lines.begin(),
                 fmt::format("Estimated cost: {} more than if every closure were the smallest argument measured.",
                             render::duration(sum.total_ns)));
  }
  return lines;
}

}  // namespace kstat
