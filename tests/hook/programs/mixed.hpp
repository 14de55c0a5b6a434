#pragma once

#include <Kokkos_Core.hpp>

// Both files instantiate its dispatch.
struct Shared {
  int* sum;
  char pad[80] = {};
  void operator()(int /*i*/) const { *sum += 1'000'000; }
};

__attribute__((visibility("default"))) void launch_in_part(int* sum);
