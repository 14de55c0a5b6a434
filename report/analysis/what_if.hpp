// Where a kernel would be placed after a change to its source.
#pragma once

#include "analysis/parts.hpp"
#include "analysis/rows.hpp"

namespace kstat {

class WhatIf {
 public:
  // Empty unless the row's rules explain its mechanism, and so can be trusted with a change.
  static std::optional<WhatIf> of(const KernelRow& row);

  Placement with_hint(Hint hint) const;
  Placement with_functor(Extent functor) const;
  // The same, for a functor that now holds a View.
  Placement with_view_in(Extent functor) const;

  // A View of one dimension in the kernel's own build. Outside Kokkos, a pointer.
  Extent view() const;

 private:
  explicit WhatIf(const KernelRow& row) : row_(&row) {}

  Placement resized(Site changed, Extent functor) const;
  Placement placed(Site changed) const;
  Version version() const;

  const KernelRow* row_;
};

// Whether `a` has an earlier mechanism of argument, constant and global than `b`, or the same one more surely.
bool is_better(const Placement& a, const Placement& b);

}  // namespace kstat
