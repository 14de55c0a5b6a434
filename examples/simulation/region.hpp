#pragma once

#include <Kokkos_Core.hpp>

// A profiling region that ends with its scope. Kokkos 3.4 has no ScopedRegion.
class Region {
 public:
  explicit Region(const char* name) { Kokkos::Profiling::pushRegion(name); }
  ~Region() { Kokkos::Profiling::popRegion(); }
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};
