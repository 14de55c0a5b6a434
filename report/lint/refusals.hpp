// The rule cannot-launch.
#pragma once

#include "lint/fault.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

// The gravest refusal of any of its launches, on any of its GPUs. It adds to `gaps` what it could not look at.
std::optional<Fault> refused_launch(const KernelRow& row, Gaps& gaps);

}  // namespace kstat
