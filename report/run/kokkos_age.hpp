#pragma once

#include <string>
#include <vector>

namespace kstat {

// Whether the command is seen to run a Kokkos of 3.7 or later, and no older one. It looks at the programs, libraries
// and Python modules that the command's words name, and those that its scripts name. A script that makes up a name
// may run any Kokkos.
bool runs_only_recent_kokkos(const std::vector<std::string>& command);

}  // namespace kstat
