// How a time step differs between two runs, which may have different numbers of steps.
#pragma once

#include "steps/step.hpp"

namespace kstat {

struct LineChange {
  const StepLine* line;  // The new one, if there is one.
  double before = 0;
  double after = 0;
  double gain = 0;   // For each step.
  double slack = 0;  // How much of that the runs' lengths could explain.
};

// It holds both steps, and its lines point into them.
struct StepChange {
  StepChange(Step old_step, Step new_step);
  StepChange(const StepChange&) = delete;
  StepChange& operator=(const StepChange&) = delete;

  Step before;
  Step after;
  std::vector<LineChange> lines;  // Those whose count changed, of the kinds that are compared; the largest gain first.

  bool compares(OperationKind kind) const { return before.total(kind).is_counted && after.total(kind).is_counted; }
  bool gains(OperationKind kind) const;
  bool loses(OperationKind kind) const;

 private:
  bool rises(OperationKind kind, double sign) const;
};

}  // namespace kstat
