// Where a step's new work is. Kokkos tells a tool only its name and the regions around it.
#pragma once

#include "steps/step_change.hpp"

namespace kstat {

struct RegionCount {
  std::string_view region;  // As the run has it. Empty in a lock.
  std::uint64_t events = 0;
};

// The application's fences, copies and allocations in all steps: by kind and name, then by the innermost region. All
// names are stable ones.
using RegionCounts = std::map<std::pair<OperationKind, std::string>, std::map<std::string, RegionCount>>;
RegionCounts region_counts(const Side& side, const Step& step);

struct GainPlace {
  std::string region = {};  // The one that gained most. Empty for a launch.
  SourceLine source = {};
};

// A launch is at its kernel. Anything else is where the source has its name in quotes, or else its region's.
GainPlace place_of_gain(const Side& before, const Side& after, const StepChange& change, const StepLine& line);

}  // namespace kstat
