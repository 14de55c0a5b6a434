#include "classify/placement.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "classify/estimate.hpp"
#include "profile/limits.hpp"

namespace kstat {
namespace {

bool is_gpu(Backend backend) { return backend != Backend::unknown && backend != Backend::host; }

// Whether SYCL sends the functor through global memory whatever its size. A reducer holds a View, which in the old
// layout is never trivially copyable.
bool is_copied(const Site& site, const RuleSet& rules) {
  return rules.copies_nontrivial &&
         (site.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE) == false || (site.reducer_size && !rules.has_mdspan_views));
}

Mechanism built_mechanism(const Site& site) {
  const bool is_diverted = site.linkage.route == Route::graph && site.mechanism == Mechanism::constant;
  return is_diverted ? Mechanism::global : site.mechanism;
}

void include(std::optional<SizeBound>& hull, const std::optional<SizeBound>& other) {
  if (!other) return;
  if (!hull) hull = other;
  hull->least = std::min(hull->least, other->least);
  hull->most = hull->most && other->most ? std::max(hull->most, other->most) : std::nullopt;
}

// The site's sizes for which `rules` pick its mechanism. Empty if the site cannot have been built by them.
std::optional<SizeBound> bound_under(const RuleSet& rules, const Site& site, Origin origin) {
  if (rules.backend != origin.backend) return std::nullopt;
  if (origin.version && rules.since != rules_for(rules.backend, origin.version).since) return std::nullopt;
  std::optional<SizeBound> hull;
  if (site.has_flag(KSTAT_FLAG_TUNING)) hull = rules.valid_sizes(site.mechanism);
  for (const Hint hint : {Hint::none, Hint::light, Hint::heavy, Hint::force_global}) {
    if (site.hint != Hint::unknown && site.hint != hint) continue;
    include(hull, rules.ladder(hint, site.linkage.route).sizes_of(built_mechanism(site)));
  }
  if (!hull) return hull;
  hull->least = std::max(hull->least, site.closure_min.value_or(0));
  if (site.closure_max) hull->most = std::min(*site.closure_max, hull->most.value_or(impossible_size));
  return hull->least <= hull->most.value_or(impossible_size) ? hull : std::nullopt;
}

// What a site's mechanism and its device code say of its size.
std::optional<SizeBound> built_bound(const Site& site, Origin origin) {
  std::optional<SizeBound> hull;
  for (const RuleSet& rules : rule_sets()) include(hull, bound_under(rules, site, origin));
  return hull;
}

// If Kokkos's choice is not what the rule set predicts, its rules have changed, and the headroom would be a guess.
// So it would where a tuning header decides.
Placement as_built(const Site& site, Origin origin, const RuleSet* rules) {
  Placement placement{.rules = rules,
                      .mechanism = built_mechanism(site),
                      .evidence = Evidence::exact,
                      .closure_size = site.closure_size,
                      .closure_min = site.closure_size,
                      .closure_max = site.closure_size};
  if (!site.closure_size) {
    if (const std::optional<SizeBound> bound = built_bound(site, origin)) {
      placement.closure_min = bound->least;
      placement.closure_max = bound->most;
    }
  } else if (rules != nullptr) {
    const Ladder ladder = rules->ladder(site);
    const Mechanism predicted = ladder.mechanism(*site.closure_size);
    if (site.mechanism == Mechanism::unknown) placement.mechanism = predicted;
    if (placement.mechanism == predicted && !site.has_flag(KSTAT_FLAG_RULED))
      placement.headroom = ladder.headroom(*site.closure_size);
  }
  placement.at_worst = placement.mechanism;
  placement.untuned = site.untuned_mechanism;
  return placement;
}

// `likely` is only where the mechanism is read off; the caller knows whether it is a size to report.
Placement within(const Site& site, SizeBound bound, std::uint64_t likely, const RuleSet& rules) {
  const Ladder ladder = rules.ladder(site);
  Placement placement{.rules = &rules,
                      .mechanism = ladder.mechanism(likely),
                      .evidence = Evidence::estimate,
                      .closure_min = bound.least,
                      .closure_max = bound.most};
  placement.at_worst = ladder.mechanism(bound.most.value_or(impossible_size));
  Mechanism at_best = ladder.mechanism(bound.least);
  const std::optional<bool> copyable = site.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE);
  if (is_copied(site, rules)) placement.mechanism = placement.at_worst = at_best = Mechanism::global;
  if (rules.copies_nontrivial && !copyable) placement.at_worst = Mechanism::global;
  if (at_best != placement.at_worst) placement.evidence = Evidence::borderline;
  return placement;
}

Placement projected(const Site& site, SizeRange size, const RuleSet& rules) {
  Placement placement = within(site, {size.least, size.most}, size.likely, rules);
  placement.closure_size = size.likely;
  if (!is_copied(site, rules)) placement.headroom = rules.ladder(site).headroom(size.most);
  return placement;
}

// For a site with a mechanism and no size. Its range is widened only for rules that cannot have built it.
Placement from_bound(const Site& site, Pattern pattern, Origin origin, Target target) {
  const std::optional<SizeBound> built = built_bound(site, origin);
  if (!built) return {};
  const RuleSet& rules = *target.rules;
  const std::optional<SizeBound> own = bound_under(rules.unchanged(), site, origin);
  if (own) return within(site, *built, own->least, rules);
  const bool is_same_build = target.same_version && rules.backend == origin.backend;
  return within(site, is_same_build ? *built : estimate_bound(site, *built, pattern, origin, target), built->least,
                rules);
}

// The estimate is narrowed to the sizes that the built mechanism allows, so that it is never vaguer than that alone.
Placement estimated(const Site& site, const Layout* layout, Pattern pattern, Origin origin, Target target,
                    bool is_as_built) {
  std::optional<SizeRange> size = estimate_closure(site, layout, pattern, origin, target);
  if (!size) return from_bound(site, pattern, origin, target);
  if (const std::optional<SizeBound> own = bound_under(target.rules->unchanged(), site, origin)) {
    size->least = std::max(size->least, std::min(own->least, size->likely));
    if (is_as_built) {
      for (std::uint64_t* end : {&size->least, &size->likely, &size->most}) {
        *end = std::clamp(*end, own->least, own->most.value_or(impossible_size));
      }
    }
  }
  return projected(site, *size, *target.rules);
}

// A user's thresholds do not change the closure, so they are applied to its size as it was built.
Placement measured(const Site& site, Origin origin, const RuleSet& rules) {
  if (rules.original == nullptr) return as_built(site, origin, origin.version ? &rules : nullptr);
  const std::uint64_t size = site.closure_size.value();
  return projected(site, {size, size, size}, rules);
}

Placement as_argument(const Site& site, const RuleSet& rules) {
  const std::optional<std::uint64_t> size = site.functor_size;
  Placement placement{.rules = &rules,
                      .mechanism = Mechanism::argument,
                      .evidence = Evidence::estimate,
                      .closure_size = size,
                      .closure_min = size,
                      .closure_max = size,
                      .at_worst = Mechanism::argument};
  if (site.linkage.route == Route::foreign) {
    placement.rules = nullptr;
    placement.evidence = Evidence::exact;
  }
  return placement;
}

Origin origin_of(const Site& site, Backend space, std::optional<Version> run_version) {
  return {site.backend != Backend::unknown ? site.backend : space,
          site.kokkos_version ? site.kokkos_version : run_version};
}

}  // namespace

Backend backend_of_space(std::string_view exec_space) {
  if (exec_space.empty()) return Backend::unknown;
  if (exec_space == "Cuda") return Backend::cuda;
  if (exec_space == "HIP") return Backend::hip;
  return exec_space == "SYCL" ? Backend::sycl : Backend::host;
}

Placement place(const Kernel& kernel, const Site* site, const Layout* layout, std::optional<Version> run_version,
                RulesChoice choice) {
  if (site == nullptr) return {};
  const Backend space = backend_of_space(site->exec_space.empty() ? kernel.exec_space : site->exec_space);
  const Origin origin = origin_of(*site, space, run_version);

  const Backend own_backend = is_gpu(origin.backend) ? origin.backend : Backend::cuda;
  const Backend backend = choice.backend != Backend::unknown ? choice.backend : own_backend;
  const bool generic = backend == origin.backend && site->has_flag(KSTAT_FLAG_GENERIC);
  const RuleSet& own_version = rules_for(backend, origin.version, generic);
  const RuleSet& rules = choice.in_place_of(choice.rules != nullptr ? *choice.rules : own_version);
  const bool same_version = choice.rules == nullptr || (origin.version && &rules.unchanged() == &own_version);

  if (site->is_always_argument()) return as_argument(*site, rules);
  if (is_gpu(origin.backend) && space == Backend::host)
    return {.rules = &rules, .mechanism = Mechanism::host, .evidence = Evidence::exact};
  const bool was_measured = site->mechanism != Mechanism::unknown || (site->closure_size && origin.version);
  const bool is_same_build = backend == origin.backend && same_version;
  const bool is_as_built = is_same_build && was_measured;
  // A record that lacks its closure's size may have a mechanism from its launch symbol, and still needs an estimate.
  // But with a tuning header, no estimate of the size says what the mechanism is.
  const bool may_be_tuned = site->has_flag(KSTAT_FLAG_TUNING) && is_same_build;
  if (is_as_built && (site->closure_size || !site->functor_size || may_be_tuned)) {
    if (rules.original == nullptr || site->closure_size) return measured(*site, origin, rules);
  }
  Placement placement = estimated(*site, layout, kernel.pattern, origin, {&rules, same_version}, is_as_built);
  if (may_be_tuned && rules.original == nullptr && placement.evidence == Evidence::estimate) {
    placement.evidence = Evidence::borderline;
    placement.at_worst = Mechanism::global;
  }
  return placement;
}

}  // namespace kstat
