// Picks each kernel's mechanism from builds in which every kernel took one. docs/tuning.md gives the criteria.
#pragma once

#include "tuning/times.hpp"
#include "tuning/tuning.hpp"

namespace kstat {

// One kernel under one mechanism.
struct Trial {
  const KernelRow* row = nullptr;
  std::vector<DeviceCode> code;  // For each architecture that counts.
  Times times;                   // The sum of its launches in each run. Empty if it did not run.
};

enum class Ground : std::uint8_t {
  no_gain,
  no_choice,
  not_compared,
  is_hinted,
  not_run,
  costs_registers,
  costs_stack,
  costs_occupancy,
  held_by_twin,
  with_twin,
  no_cost,
  more_occupancy,
  no_stack_copy,
  faster,
  slower_whole,
};

struct Searched {
  const Tunable* kernel;
  std::map<Mechanism, Trial> under = {};
  Mechanism chosen = Mechanism::unknown;  // Stays so where Kokkos keeps its choice.
  Ground ground = Ground::no_gain;
};

// A build with every kernel on one mechanism, as far as Kokkos could launch it so.
struct TrialBuild {
  const Side* side;
  Mechanism mechanism;
  std::map<Id, Times> times = {};  // By site.
};

// `kernels` are those of the first build. With `one_arch`, only the device code that the rows point to counts.
std::vector<Searched> gather_trials(const std::vector<Tunable>& kernels, const std::vector<TrialBuild>& builds,
                                    bool one_arch);

// Kernels that no rule can tell apart move together or not at all.
void choose_by_resources(std::vector<Searched>& kernels);
void choose_by_times(std::vector<Searched>& kernels);

std::vector<Wish> wishes_of(const std::vector<Searched>& kernels);

}  // namespace kstat
