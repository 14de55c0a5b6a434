// What nvcc leaves of a kernel that calls host code. It takes the call's result to be undefined: arithmetic on that
// becomes a NaN, and a store of it vanishes.
#pragma once

#include <string_view>

#include "profile/reads.hpp"

namespace kstat::device {

// `ptx` starts with the kernel's opening brace, and may go on past its end.
Remains remains_of(std::string_view ptx);

}  // namespace kstat::device
