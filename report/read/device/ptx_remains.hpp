// What nvcc leaves of a kernel that calls host code. It takes the call's result to be undefined: arithmetic on that
// becomes a NaN, and a store of it vanishes.
#pragma once

#include "profile/reads.hpp"
#include "read/device/decode/instruction.hpp"

namespace kstat::device {

Remains remains_of(const Routine& kernel);

}  // namespace kstat::device
