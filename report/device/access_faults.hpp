// Where device code indexes a View that it cannot reach, Kokkos compiles an abort in place of the load. All that is
// left of the fault is that abort, and the buffer on the stack in which it puts its message together.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace kstat::device {

// The functions and kernels of this PTX that have both, or name one that has.
std::set<std::string> access_faults_in(std::string_view ptx);

}  // namespace kstat::device
