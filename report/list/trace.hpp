#pragma once

#include <ostream>

#include "model/rows/rows.hpp"

namespace kstat {

// The runs' timelines as Chrome trace JSON: a process for each run, and a track for each thread and lane of sections.
void write_trace(std::ostream& out, const Profile& profile, const std::vector<KernelRow>& rows);

}  // namespace kstat
