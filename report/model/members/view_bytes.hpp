// How much of a functor is Views, and what they would take in another form.
#pragma once

#include "model/members/parts.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

struct ViewBytes {
  std::uint64_t views = 0;
  std::uint64_t bytes = 0;
  std::uint64_t in_containers = 0;  // The bytes of DualViews and the like, which are not among the others.
  std::uint64_t as_pointers = 0;
  std::uint64_t as_unmanaged = 0;  // Less than `bytes` only for Views that are built on mdspan.
};

// In the kernel's own build, with those in arrays.
ViewBytes view_bytes(const Site& site, const Part& functor);

}  // namespace kstat
