#include "tune/tunable.hpp"

#include <fmt/format.h>
#include <kstat/record.h>

#include "render/units.hpp"

namespace kstat {
namespace {

constexpr Version first_tunable = 40000;
constexpr Version first_with_bounded_global = 50200;

// A launch symbol gives no version, and then the latest rules allow the most.
const RuleSet& rules_of(const KernelRow& row) {
  return row.placement.rules != nullptr ? *row.placement.rules : rules_for(row.site->backend, std::nullopt);
}

}  // namespace

Mechanism Tunable::own() const {
  const Site& site = *row->site;
  if (site.has_flag(KSTAT_FLAG_RULED) && !site.closure_size && site.untuned_mechanism == Mechanism::unknown)
    return Mechanism::unknown;
  return row->placement.untuned != Mechanism::unknown ? row->placement.untuned : row->placement.mechanism;
}

// A team's size is asked of a closure that may differ from the launched one. By its functor, a rule fits both.
KernelKey Tunable::rule_key() const {
  KernelKey narrowest = key;
  if (narrowest.functor_size != 0) narrowest.closure_size = 0;
  return narrowest.has_size() ? narrowest : key.without_size();
}

std::string Tunable::obstacle(Mechanism wanted) const {
  if (wanted == Mechanism::unknown || wanted == own()) return {};
  const Site& site = *row->site;
  const RuleSet& rules = rules_of(*row);
  if (site.linkage.route == Route::graph) return "it is a graph's node";
  if (site.hint == Hint::force_global) return "its policy forces a global launch";
  const std::optional<SizeBound> valid = rules.valid_sizes(wanted);
  if (!valid) return fmt::format("the rules {} have no launch through {} memory", rules.name, word(wanted));
  if (valid->most && row->placement.closure_min > valid->most) {
    return fmt::format("its closure has {}{} bytes, and the limit is {}",
                       row->placement.closure_min == row->placement.closure_max ? "" : "at least ",
                       render::grouped(row->placement.closure_min), render::grouped(valid->most));
  }
  if (wanted == Mechanism::global && site.max_threads && rules.backend == Backend::cuda && site.kokkos_version &&
      site.kokkos_version < first_with_bounded_global) {
    return "it has launch bounds, with which Kokkos before 5.2 cannot compile a global launch";
  }
  return {};
}

std::vector<Tunable> tunables_of(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::vector<Tunable> all;
  for (const KernelRow& row : rows) {
    if (row.site == nullptr || row.placement.mechanism == Mechanism::host) continue;
    std::optional<KernelKey> key = key_of(*row.site);
    if (!key) continue;
    Tunable& kernel = all.emplace_back(Tunable{&row, std::move(*key)});
    const auto code = row.kernel->site ? profile.device_code.find(*row.kernel->site) : profile.device_code.end();
    if (code == profile.device_code.end()) continue;
    kernel.code = &code->second;
    if (registers_limit_block(*row.site) && kernel.own() == row.site->mechanism)
      kernel.blocks = largest_blocks(*kernel.code);
  }
  return all;
}

std::uint64_t argument_limit(const KernelRow& row) { return rules_of(row).light.argument_below; }

bool takes_tuning(const KernelRow& row) {
  const Site& site = *row.site;
  return (site.backend == Backend::cuda || site.backend == Backend::hip) &&
         site.kokkos_version.value_or(first_tunable) >= first_tunable && !site.has_flag(KSTAT_FLAG_UNKNOWN_KOKKOS);
}

}  // namespace kstat
