// What kstat cannot see of a time step.
#pragma once

#include "steps/step_change.hpp"

namespace kstat {

Gaps gaps_of(const Step& step);

// What could not be compared.
Gaps gaps_of(const StepChange& change);

// Those that can hide kernels from a report, for the step that kstat would pick.
Gaps gaps_of_picked_step(const Side& side);

}  // namespace kstat
