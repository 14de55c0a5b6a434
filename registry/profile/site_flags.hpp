// Bits of Site::flags that a scan sets from device code. A record's own flags stay below them.
#pragma once

#include <cstdint>

namespace kstat::site_flag {

// Whether the kernel has Kokkos's abort for a View that it cannot reach. Neither is set for a cubin without PTX.
inline constexpr std::uint32_t access_fault = 1U << 30U;
inline constexpr std::uint32_t no_access_fault = 1U << 29U;
// That abort has this much stack for its message.
inline constexpr std::uint64_t abort_buffer_bytes = 256;

}  // namespace kstat::site_flag
