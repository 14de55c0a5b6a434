// How a functor's size changes from one build to another. docs/mechanisms.md lists the causes and the allowances.
#pragma once

#include <cstdint>

#include "classify/view_size.hpp"
#include "profile/profile.hpp"

namespace kstat {

struct SizeRange {
  std::uint64_t likely;  // With only the changes that the functor's members or its name show.
  std::uint64_t least;
  std::uint64_t most;
};

// What a functor's size depends on, besides its source.
struct BuildKind {
  ViewLayout views = ViewLayout::legacy;
  bool is_nvcc = false;
  bool is_host = false;
  bool has_host_threads = false;  // A host build whose execution space is not Serial.
  bool has_old_tokens = false;    // Until Kokkos 3.5 a GPU's UniqueToken was not a plain View.
};

// The size in `to` of a functor of `size` bytes in `from`. `layout` may be null, which widens the range.
SizeRange functor_size_in(const BuildKind& to, const BuildKind& from, const Site& site, std::uint64_t size,
                          const Layout* layout);

}  // namespace kstat
