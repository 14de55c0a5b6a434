// A check of a build that is older than its source passes what it never saw.
#pragma once

#include "model/gaps/gap.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

// Names the files in which a kernel is written, and that are newer than its binary.
Gap edits_since_build(const std::vector<KernelRow>& rows);

}  // namespace kstat
