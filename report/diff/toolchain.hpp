// The compilers and the Kokkos that made a build.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// Each is empty if the input does not say.
struct Toolchain {
  std::set<std::string> compilers;
  std::set<std::string> kokkos_versions;
};

Toolchain toolchain_of(const Side& side);

// As "the compiler changed from GCC 12.2 to GCC 13.1". Empty unless a change is known.
std::string toolchain_change(const Side& before, const Side& after);

}  // namespace kstat
