#include "analysis/what_if.hpp"

#include <kstat/record.h>

#include "classify/estimate.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t pointer_bytes = 8;
constexpr std::uint64_t kokkos_4_view_bytes = 24;

}  // namespace

std::optional<WhatIf> WhatIf::of(const KernelRow& row) {
  const Placement& now = row.placement;
  if (row.site == nullptr || now.rules == nullptr || !now.closure_size) return std::nullopt;
  if (now.mechanism != now.rules->ladder(row.site->hint).mechanism(*now.closure_size)) return std::nullopt;
  return WhatIf(row);
}

Placement WhatIf::with_hint(Hint hint) const {
  Site changed = *row_->site;
  changed.hint = hint;
  return placed(std::move(changed));
}

Placement WhatIf::with_functor(Extent functor) const { return resized(*row_->site, functor); }

Placement WhatIf::with_view_in(Extent functor) const {
  Site changed = *row_->site;
  if (changed.traits && !changed.is_outside_kokkos()) *changed.traits &= ~unsigned{KSTAT_TRAIT_TRIVIALLY_COPYABLE};
  return resized(std::move(changed), functor);
}

Extent WhatIf::view() const {
  const Site& site = *row_->site;
  if (site.is_outside_kokkos()) return {pointer_bytes, pointer_bytes};
  const bool nvcc = site.backend == Backend::cuda && !site.has_flag(KSTAT_FLAG_GENERIC);
  return {kokkos_4_view_bytes + rules_for(nvcc ? Backend::cuda : Backend::hip, version()).view_growth, pointer_bytes};
}

// A closure's real size is kept, and moved by as much as its estimate moves.
Placement WhatIf::resized(Site changed, Extent functor) const {
  const auto likely = [&](const Site& site) {
    const Origin origin{site.backend, version()};
    return estimate_closure(site, row_->kernel->pattern, origin, *row_->placement.rules, true).value().likely;
  };
  changed.functor_size = functor.size;
  changed.functor_align = functor.align;
  if (changed.closure_size) {
    const std::uint64_t grown = *changed.closure_size + likely(changed);
    changed.closure_size = grown - std::min(grown, likely(*row_->site));
  }
  return placed(std::move(changed));
}

Placement WhatIf::placed(Site changed) const {
  const RuleSet& rules = *row_->placement.rules;
  const bool is_copied = rules.copies_nontrivial && changed.has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE) == false;
  changed.mechanism = is_copied ? Mechanism::global : Mechanism::unknown;
  return place(*row_->kernel, &changed, version(), {rules.backend, &rules});
}

Version WhatIf::version() const { return row_->site->kokkos_version.value_or(row_->placement.rules->measured); }

bool is_better(const Placement& a, const Placement& b) {
  const auto rank = [](const Placement& placement) {
    return std::pair(placement.mechanism, placement.evidence == Evidence::borderline);
  };
  return rank(a) < rank(b);
}

}  // namespace kstat
