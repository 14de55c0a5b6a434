#include "classify/placement.hpp"

#include <kstat/record.h>

#include "classify/estimate.hpp"

namespace kstat {
namespace {

bool is_gpu(Backend backend) { return backend != Backend::unknown && backend != Backend::host; }

// If Kokkos's choice is not what the rule set predicts, its rules have changed, and the headroom would be a guess.
Placement as_built(const Site& site, const RuleSet* rules) {
  Placement placement{rules, site.mechanism, Evidence::exact, site.closure_size, std::nullopt};
  if (rules == nullptr || !site.closure_size) return placement;
  const Ladder ladder = rules->ladder(site.hint);
  if (site.mechanism == Mechanism::unknown) placement.mechanism = ladder.mechanism(*site.closure_size);
  if (placement.mechanism == ladder.mechanism(*site.closure_size))
    placement.headroom = ladder.headroom(*site.closure_size);
  return placement;
}

Placement projected(const Site& site, SizeRange size, const RuleSet& rules) {
  const Ladder ladder = rules.ladder(site.hint);
  const std::optional<bool> copyable = site.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE);
  // A reducer holds a View, so its pair with the functor is not trivially copyable either.
  if (rules.copies_nontrivial && (copyable == false || (site.reducer_size && rules.view_growth == 0))) {
    return {&rules, Mechanism::global, Evidence::estimate, size.likely, std::nullopt};
  }
  const bool is_clear =
      ladder.mechanism(size.least) == ladder.mechanism(size.most) && (!rules.copies_nontrivial || copyable.has_value());
  return {&rules, ladder.mechanism(size.likely), is_clear ? Evidence::estimate : Evidence::borderline, size.likely,
          ladder.headroom(size.likely)};
}

}  // namespace

Backend backend_of_space(std::string_view exec_space) {
  if (exec_space.empty()) return Backend::unknown;
  if (exec_space == "Cuda") return Backend::cuda;
  if (exec_space == "HIP") return Backend::hip;
  return exec_space == "SYCL" ? Backend::sycl : Backend::host;
}

Placement place(const Kernel& kernel, const Site* site, std::optional<Version> run_version, RulesChoice choice) {
  if (site == nullptr) return {};
  const Backend space = backend_of_space(kernel.exec_space);
  const Origin origin{site->backend != Backend::unknown ? site->backend : space,
                      site->kokkos_version ? site->kokkos_version : run_version};

  const Backend own_backend = is_gpu(origin.backend) ? origin.backend : Backend::cuda;
  const Backend backend = choice.backend != Backend::unknown ? choice.backend : own_backend;
  const bool generic = backend == origin.backend && site->has_flag(KSTAT_FLAG_GENERIC);
  const RuleSet& own_version = rules_for(backend, origin.version, generic);
  const RuleSet& rules = choice.in_place_of(choice.rules != nullptr ? *choice.rules : own_version);
  const bool same_version = choice.rules == nullptr || (origin.version && &rules.unchanged() == &own_version);

  if (is_gpu(origin.backend) && space == Backend::host) return {&rules, Mechanism::host, Evidence::exact, {}, {}};
  const bool was_measured = site->mechanism != Mechanism::unknown || (site->closure_size && origin.version);
  if (backend == origin.backend && same_version && was_measured) {
    if (rules.original == nullptr) return as_built(*site, origin.version ? &rules : nullptr);
    // Other thresholds leave the closure as it was built.
    if (const auto size = site->closure_size) return projected(*site, {*size, *size, *size}, rules);
  }
  const std::optional<SizeRange> size = estimate_closure(*site, kernel.pattern, origin, rules, same_version);
  return size ? projected(*site, *size, rules) : Placement{};
}

}  // namespace kstat
