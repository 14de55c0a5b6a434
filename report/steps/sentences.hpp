// A time step for people.
#pragma once

#include "render/page.hpp"
#include "steps/rules.hpp"

namespace kstat {

// The table has the first `top` lines of each kind.
Page counts_page(const Side& side, const Step& step, const std::vector<StepFinding>& findings, std::size_t top);

// How to read the counts.
std::vector<std::string> step_notes(const Side& side, const Step& step);

// Both of those and the gaps, for a web page.
Page steps_page(const Side& side, const Step& step, const std::vector<StepFinding>& findings, const Gaps& gaps,
                std::size_t top);

}  // namespace kstat
