// What to change in a kernel's body: its spills, its slow operations and its stack.
#pragma once

#include <vector>

#include "model/findings/finding.hpp"

namespace kstat {

// The one that matters most comes first: spills, then slow code, then any other stack, which is only a note. Each has
// the user's line with the most of it, if that is known. Kokkos's own kernels have none.
std::vector<Finding> code_findings(const KernelRow& row, const DeviceCode& code);

// The line of the first finding that has one, or else the line with the most instructions. Null without lines.
const LineCounts* main_line(const KernelRow& row, const DeviceCode& code);

struct KernelFindings {
  const KernelRow* row;
  std::vector<Finding> findings;  // Its warnings.
};

// The kernels that spill or have slow code: by measured time, then by the stack of those that spill, then by size. A
// kernel that never ran has none.
std::vector<KernelFindings> ranked_findings(const std::vector<KernelRow>& rows);

}  // namespace kstat
