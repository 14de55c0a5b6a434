// A change in the time step, for people.
#pragma once

#include "render/page.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// Says what a step gained and lost, with the first `top` lines that changed below it.
void add_step_change(Verdict& verdict, const StepChange& change, std::size_t top);

}  // namespace kstat
