// What can be wrong with a time step, or with its change since a baseline.
#pragma once

#include "model/findings/finding.hpp"

namespace kstat {

std::vector<FindingKind> step_kinds();

// Those with most bytes first, and then by their count. They point into the step.
std::vector<Finding> findings_of(const Step& step);

// One for each kind that the step gained, and then what could not be compared.
std::vector<Finding> findings_of(const StepChange& change, bool strict);

// As "5 to 7 launches, 5.2 on average".
std::string per_step_text(const PerStep& count, OperationKind kind);

}  // namespace kstat
