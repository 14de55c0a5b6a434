// Bits of Site::flags that a scan sets from device code. A record's own flags stay below them.
#pragma once

#include <cstdint>

namespace kstat::site_flag {

// Whether the kernel has Kokkos's abort for a View that it cannot reach. Neither is set for a cubin without PTX.
inline constexpr std::uint32_t access_fault = 1U << 30U;
inline constexpr std::uint32_t no_access_fault = 1U << 29U;
// What nvcc leaves of code that calls the host. Each may have an innocent cause too.
inline constexpr std::uint32_t reads_nothing = 1U << 28U;  // Of its functor, and it does not abort.
inline constexpr std::uint32_t makes_nan = 1U << 27U;
inline constexpr std::uint32_t stores_only_nan = 1U << 26U;
inline constexpr std::uint32_t signs_of_dropping = reads_nothing | makes_nan | stores_only_nan;
inline constexpr std::uint32_t all = access_fault | no_access_fault | signs_of_dropping;
// The abort for a View has this much stack for its message.
inline constexpr std::uint64_t abort_buffer_bytes = 256;

}  // namespace kstat::site_flag
