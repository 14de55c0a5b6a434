// Host code that indexes a View in device memory. Kokkos compiles an abort in place of each such access, also in the
// host's copies of device functions. So each abort is followed up through its callers, to code that runs on the host.
#pragma once

#include "read/binary/call_graph.hpp"
#include "read/binary/contents.hpp"
#include "read/dwarf/frames.hpp"

namespace kstat::binary {

// Whether a function of this mangled name is that abort, where it is not inlined.
bool is_failed_view_check(std::string_view symbol);

std::set<HostAccess> host_accesses(CallGraph& graph, dwarf::Frames& frames, const std::vector<FoundKernel>& kernels);

}  // namespace kstat::binary
