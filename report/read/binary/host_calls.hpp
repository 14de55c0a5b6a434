// Kernels whose code nvcc may have dropped, and the host code that they call. Only the host's copy of a lambda still
// has that call.
#pragma once

#include "read/binary/call_graph.hpp"
#include "read/binary/contents.hpp"
#include "read/dwarf/frames.hpp"

namespace kstat::binary {

// Sets the site's flags from what is left of its device code.
void mark_signs_of_dropping(FoundKernel& kernel);

// For the kernels that have such a sign.
void add_host_calls(CallGraph& graph, dwarf::Frames& frames, std::vector<FoundKernel>& kernels);

}  // namespace kstat::binary
