// Parts of sentences about a time step.
#pragma once

#include <functional>

#include "steps/step.hpp"

namespace kstat {

// As `the region "step"`.
std::string step_name(const StepChoice& choice);

// As "5.2 launches on average (5 to 7)".
std::string per_step_text(const PerStep& count, OperationKind kind);

// As "a, b and c", of the counted kinds for which `text` is not empty.
std::string list_by_kind(const Step& step, const std::function<std::string(const KindTotal&, OperationKind)>& text);

}  // namespace kstat
