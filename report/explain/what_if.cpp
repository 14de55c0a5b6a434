#include "explain/what_if.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <utility>

#include "classify/estimate.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t pointer_bytes = 8;

}  // namespace

std::optional<WhatIf> WhatIf::of(const KernelRow& row) {
  if (row.site == nullptr || !size_explains_mechanism(*row.site, row.placement)) return std::nullopt;
  return WhatIf(row);
}

Placement WhatIf::as_it_is() const { return placed(*row_->site, row_->layout); }

Placement WhatIf::with_hint(Hint hint) const {
  Site changed = *row_->site;
  changed.hint = hint;
  return placed(std::move(changed), row_->layout);
}

Placement WhatIf::with_functor(const Part& functor) const { return resized(*row_->site, functor); }

Placement WhatIf::with_view_in(const Part& functor) const {
  Site changed = *row_->site;
  if (changed.traits && !changed.is_outside_kokkos()) *changed.traits &= ~unsigned{KSTAT_TRAIT_TRIVIALLY_COPYABLE};
  return resized(std::move(changed), functor);
}

void WhatIf::make_view(Part& part) const {
  const Site& site = *row_->site;
  if (site.is_outside_kokkos()) return part.replace(pointer_bytes, pointer_bytes);
  part.replace(view_size({}, own_view_layout(site, {site.backend, version()})), pointer_bytes, "Kokkos::View<char*>");
}

// Where the closure's real size is known, that changes by as much as its estimate does.
Placement WhatIf::resized(Site changed, const Part& functor) const {
  const auto likely = [&](const Site& site, const Layout* layout) {
    const Origin origin{site.backend, version()};
    return estimate_closure(site, layout, row_->kernel->pattern, origin, {row_->placement.rules, true}).value().likely;
  };
  const Layout layout = layout_of(functor);
  const Extent room = extent(functor);
  changed.functor_size = room.size;
  changed.functor_align = room.align;
  if (changed.closure_size) {
    const std::uint64_t grown = *changed.closure_size + likely(changed, &layout);
    changed.closure_size = grown - std::min(grown, likely(*row_->site, row_->layout));
  }
  return placed(std::move(changed), &layout);
}

Placement WhatIf::placed(Site changed, const Layout* layout) const {
  const RuleSet& rules = *row_->placement.rules;
  changed.mechanism = Mechanism::unknown;  // So that the rules choose it anew.
  return place(*row_->kernel, &changed, layout, version(), {rules.backend, &rules});
}

Version WhatIf::version() const { return row_->site->kokkos_version.value_or(row_->placement.rules->measured); }

}  // namespace kstat
