// The 24 bits of Kokkos's device ID below its type, which a profile stores as `instance`: 7 for the GPU, and then 17
// for the instance. Only a launch's ID has the GPU, and only from Kokkos 3.6. No two GPUs share an instance's number.
#pragma once

#include <cstdint>

namespace kstat {

inline constexpr std::uint32_t instance_bits = 17;

constexpr std::uint32_t gpu_number(std::uint32_t instance) { return instance >> instance_bits; }
constexpr std::uint32_t instance_number(std::uint32_t instance) { return instance % (1U << instance_bits); }

}  // namespace kstat
