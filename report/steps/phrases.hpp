// Parts of sentences about a time step.
#pragma once

#include <functional>

#include "steps/step_change.hpp"

namespace kstat {

// As `the region "step"`.
std::string step_name(const StepChoice& choice);

// As "5 launches (5 to 7)" for the usual step, and else as "5.2 launches on average (5 to 7)".
std::string per_step_text(const PerStep& count, OperationKind kind);

// The same for the two sides of a change. If that is not in the usual step, they are means.
struct ChangeTexts {
  std::string before;
  std::string after;
};
ChangeTexts change_texts(const StepChange& change, OperationKind kind);

// How many steps have any, as "1 of 9 steps". Empty unless all steps are listed.
std::string steps_with_text(const EntryCounts& by_step, const Step& step);

// As "a, b and c", of the counted kinds for which `text` is not empty.
std::string list_by_kind(const Step& step, const std::function<std::string(const KindTotal&, OperationKind)>& text);

}  // namespace kstat
