// The sizes that limit a launch, each written here alone. rules.cpp says which of them each Kokkos goes by.
#pragma once

#include <cstdint>

namespace kstat::launch_limits {

// Kokkos's own choices. A closure must be smaller to be an argument.
inline constexpr std::uint64_t unhinted_argument = 512;
inline constexpr std::uint64_t sycl_argument = 1800;
// The array through which Kokkos passes a closure in constant memory. On CUDA, Kokkos 5 passes as much as an argument.
inline constexpr std::uint64_t constant_buffer = 32768;

// The most that all arguments of a kernel may take, with or without Kokkos.
inline constexpr std::uint64_t classic_arguments = 4096;  // On HIP, and on CUDA before Volta or 12.1.
inline constexpr std::uint64_t wide_arguments = 32764;    // On later CUDA.
inline constexpr std::uint64_t intel_arguments = 2048;    // On SYCL, for Intel's GPUs.

}  // namespace kstat::launch_limits
