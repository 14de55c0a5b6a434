// The rule dropped-code. What nvcc leaves of such a kernel could also be what its author wrote, so an error needs a
// second witness: the host's copy of the kernel, or its source.
#pragma once

#include "lint/fault.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

// It adds to `gaps` what it could not look at.
std::optional<Fault> dropped_code(const KernelRow& row, Gaps& gaps);

}  // namespace kstat
