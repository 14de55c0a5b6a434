// A change in the time step, for people.
#pragma once

#include "render/page.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// What a step gained and lost.
std::string step_change_sentence(const StepChange& change);

// As "+ fence halo: 1 → 2".
std::string line_change_text(const LineChange& change);

// That sentence, with the first `top` lines that changed below it.
void add_step_change(Verdict& verdict, const StepChange& change, std::size_t top);

}  // namespace kstat
