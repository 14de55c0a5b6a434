// Picks each kernel's mechanism from builds in which every kernel took one. docs/tuning.md gives the criteria.
#pragma once

#include "tune/harm.hpp"
#include "tune/times.hpp"
#include "tune/tuning.hpp"

namespace kstat {

// One kernel under one mechanism.
struct Trial {
  const KernelRow* row = nullptr;
  std::vector<DeviceCode> code;                 // For each architecture that counts.
  Times times;                                  // The sum of its launches in each run. Empty if it did not run.
  std::vector<DeviceCode> uncounted_code = {};  // It must not break either.

  std::vector<DeviceCode> all_code() const;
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
  unsafe,
  hazard,
  occupancy_with_hazard,
  no_copy_with_hazard,
  faster,
  slower_whole,
};

struct Searched {
  const Tunable* kernel;
  std::map<Mechanism, Trial> under = {};
  Mechanism chosen = Mechanism::unknown;  // Stays so where Kokkos keeps its choice.
  Ground ground = Ground::no_gain;
  Harm harm = Harm::none;  // Where the ground is `unsafe`.

  Harm harm_under(Mechanism wanted) const;
};

// A build with every kernel on one mechanism, as far as Kokkos could launch it so. With `unknown`, each
// kernel is on Kokkos's own choice.
struct TrialBuild {
  const Side* side;
  Mechanism mechanism;
  std::map<Id, Times> times = {};  // By site.
};

// `kernels` are those of the first build. With `one_arch`, only the device code that the rows point to counts.
std::vector<Searched> gather_trials(const std::vector<Tunable>& kernels, const std::vector<TrialBuild>& builds,
                                    bool one_arch);

// A kernel never takes a mechanism that harms it or adds a hazard. Kernels that no rule can tell apart move together or
// not at all.
void choose_by_resources(std::vector<Searched>& kernels);
void choose_by_times(std::vector<Searched>& kernels);

// Moves just the kernels that the search could choose `wanted` for. So it is safe to run.
Tuning safe_trial(std::vector<Searched> kernels, Mechanism wanted, const std::vector<Tunable>& all);

// Gives each kernel what its trials showed. `searched` was gathered for `kernels`.
void keep_evidence(const std::vector<Searched>& searched, std::vector<Tunable>& kernels);

std::vector<Wish> wishes_of(const std::vector<Searched>& kernels);

}  // namespace kstat
