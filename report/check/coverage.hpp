// How much of the build a comparison with a baseline has seen.
#pragma once

#include "check/check.hpp"

namespace kstat {

// Adds the gaps for what is gone since the baseline, and an error if such gaps hide most of the build. A fact that the
// baseline lacks too is never an error. `lost_captures` counts the kernels whose members only the baseline has.
void add_coverage(const Side& side, const Criteria& criteria, std::uint64_t lost_captures, CheckResult& result);

}  // namespace kstat
