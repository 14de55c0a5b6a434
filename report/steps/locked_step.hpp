// A time step as a lock holds it.
#pragma once

#include "steps/step.hpp"

namespace kstat {

// `step` is a region's, in `side`.
LockedStep locked_step(const Side& side, const Step& step);

// Empty unless the lock has the region of that choice.
std::optional<Step> step_in_lock(const Lock& lock, const StepChoice& choice);

}  // namespace kstat
