// What can be wrong with a time step. docs/steps.md lists each rule.
#pragma once

#include "model/findings/finding.hpp"
#include "steps/step.hpp"

namespace kstat {

// How much of each step a finding is about. There is a time only with costs that were measured.
struct StepWeight {
  double count = 0;
  std::optional<double> bytes = std::nullopt;
  std::optional<double> launch_ns = std::nullopt;
};

struct StepFinding : MemberFinding {
  StepWeight weight;
};

// Those with most bytes first, and then by their count. They point into the step's side.
std::vector<StepFinding> findings_of(const Step& step);

}  // namespace kstat
