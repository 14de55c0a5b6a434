// How a time step differs between two runs, which may have different numbers of steps.
#pragma once

#include "steps/step.hpp"

namespace kstat {

struct LineChange {
  const StepLine* line;  // The new one, if there is one.
  double before = 0;
  double after = 0;
  double slack = 0;  // How far the runs' lengths could move the difference.

  double gain() const { return after - before; }
};

// A kind's count in the steps that were compared.
struct KindChange {
  PerStep before;
  PerStep after;
  bool has_sure_range = true;  // Nothing in it falls on other steps by chance, or with the run's length.
};

// It holds both steps, and its lines point into them. If the runs differ in length, a count that differs between steps
// is compared over the steps that both have, since a mesh may grow, or output fall, in just the later ones.
struct StepChange {
  StepChange(Step old_step, Step new_step);
  StepChange(const StepChange&) = delete;
  StepChange& operator=(const StepChange&) = delete;

  Step before;
  Step after;
  std::vector<LineChange> lines;  // Those whose count changed, of the kinds that are compared; the largest gain first.
  ByKind<KindChange> totals = {};
  // The fewest steps over which a count was compared, if that was not all. Zero if a run did not list its steps.
  std::optional<std::uint64_t> steps_compared;

  bool is_as_long() const { return before.steps.least == after.steps.least && before.steps.most == after.steps.most; }
  bool compares(OperationKind kind) const { return before.total(kind).is_counted && after.total(kind).is_counted; }
  bool gains(OperationKind kind) const;
  bool loses(OperationKind kind) const;
  // Those two leave out the lines that are guesses.
  bool gains_guesses() const;

 private:
  bool rises(OperationKind kind, double sign) const;
};

}  // namespace kstat
