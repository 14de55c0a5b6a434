// The step of one run.
#pragma once

#include <unordered_map>

#include "steps/step.hpp"

namespace kstat {

using RowsById = std::unordered_map<Id, const KernelRow*>;

// Its set-up is among its lines. `rows` are those of the run's program.
Step rank_step(const Run& run, const Shares& shares, const RowsById& rows, const StepChoice& choice);

}  // namespace kstat
