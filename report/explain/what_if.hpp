// Where a kernel would be placed after a change to its source.
#pragma once

#include <optional>

#include "classify/alternatives.hpp"
#include "model/members/parts.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

class WhatIf {
 public:
  // Empty unless the row's rules explain its mechanism, and so can be trusted with a change.
  static std::optional<WhatIf> of(const KernelRow& row);

  // With no change. The row's own range is wider if it was placed before its members were known.
  Placement as_it_is() const;
  Placement with_hint(Hint hint) const;
  Placement with_functor(const Part& functor) const;
  // The same, for a functor that now holds a View.
  Placement with_view_in(const Part& functor) const;

  // Makes a part a View of one dimension, as in the kernel's own build. Outside Kokkos, a pointer.
  void make_view(Part& part) const;

 private:
  explicit WhatIf(const KernelRow& row) : row_(&row) {}

  Placement resized(Site changed, const Part& functor) const;
  Placement placed(Site changed, const Layout* layout) const;
  Version version() const;

  const KernelRow* row_;
};

}  // namespace kstat
