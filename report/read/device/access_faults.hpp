// Where device code indexes a View that it cannot reach, Kokkos compiles an abort in place of the load. All that is
// left of the fault is that abort's message, which compilers keep as data or cut into the constants of instructions.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kstat::device {

// The functions and kernels that have the message, or that call one that has. `image` is PTX or an AMD code object.
std::set<std::string> access_faults_in(std::string_view image);

}  // namespace kstat::device
