// How many warps, or AMD's waves, a kernel's registers let one multiprocessor hold. Block sizes and shared memory can
// only lower it.
#pragma once

#include "profile/device_code.hpp"

namespace kstat::device {

// Fills in `warps` and `most_warps`, unless the registers or the architecture are not known. `wave_size` is AMD's.
void add_occupancy(DeviceCode& code, std::uint32_t wave_size = 64);

}  // namespace kstat::device
