// From the options that name a time step to that step.
#pragma once

#include <memory>

#include "steps/step_change.hpp"

namespace kstat {

// kstat picks one if both names are empty. Throws an Error that says what there is to choose from.
Step required_step(const Side& side, const std::string& region, const std::string& kernel = {});

// Throws an Error unless both runs have that region.
std::unique_ptr<StepChange> required_change(const Side& before, const Side& after, const std::string& region);

// Of the step that kstat picks in the new run. Null unless both have it.
std::unique_ptr<StepChange> picked_change(const Side& before, const Side& after);

}  // namespace kstat
