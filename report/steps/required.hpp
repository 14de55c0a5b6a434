// From the options that name a time step to that step.
#pragma once

#include <memory>

#include "steps/step_change.hpp"

namespace kstat {

// kstat picks one if both names are empty. Throws an Error that says what there is to choose from.
Step required_step(const Side& side, const std::string& region, const std::string& kernel = {});

// With all its early work, as a comparison counts it. Throws as `required_step` does.
Step step_to_compare(const Side& side, const std::string& region);

// Throws an Error unless both runs have that region.
std::unique_ptr<StepChange> required_change(const Side& before, const Side& after, const std::string& region);

// Of the steps that a lock holds, or else of the one that kstat picks. Only those that both sides have.
std::vector<std::unique_ptr<StepChange>> picked_changes(const Side& before, const Side& after);

}  // namespace kstat
