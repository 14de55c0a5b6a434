// The time that a kernel's mechanism costs, from launches that were timed on the user's device.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

struct LaunchTime {
  Backend backend = Backend::unknown;
  Mechanism mechanism = Mechanism::unknown;  // If unknown, the one that this size takes with no hint.
  std::uint64_t closure_size = 0;
  double nanoseconds = 0;
};

// Fills in the rows' costs. A time is read off the line between the two nearest measurements of the row's backend and
// mechanism. A row that is borderline, or outside the sizes measured, gets none.
void add_costs(std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times);

}  // namespace kstat
