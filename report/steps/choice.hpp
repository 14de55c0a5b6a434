// What counts as one time step of a run.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// A step is one entry of a region, or else lasts from one launch of a kernel to its next.
struct StepChoice {
  std::string region;  // A name, a path such as "solve / step", or a pattern for either.
  std::string kernel = {};
  std::set<Id> kernels = {};      // Those of that name.
  bool was_picked = false;        // By kstat.
  bool keeps_early_work = false;  // Otherwise what only the first few steps do is set-up.
  bool ignores_other_threads = false;
  bool ignores_hidden_transfers = false;

  bool is_region() const { return kernel.empty(); }
};

// The region that holds the time loop, or else a kernel that recurs. Empty if nothing does.
std::optional<StepChoice> pick_step(const Profile& profile, const std::vector<KernelRow>& rows);

// The same choice for another input, whose kernels have other IDs.
StepChoice carried_over(StepChoice choice, const std::vector<KernelRow>& rows);

// For each of a run's regions, the outermost one around it that `pattern` names, which may be itself. Else no_region.
std::vector<RegionIndex> steps_around(const Run& run, std::string_view pattern);

// With each number as `*`: some programs put the step's number in a name.
std::string without_numbers(std::string_view name);

}  // namespace kstat
