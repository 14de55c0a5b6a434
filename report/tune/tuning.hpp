// A tuning: the fewest rules that give some kernels other mechanisms, and what they then do to all kernels.
#pragma once

#include <map>

#include "tune/tunable.hpp"

namespace kstat {

struct Tuning {
  struct Entry {
    TuningRule rule;
    std::vector<std::string> names = {};    // Of the kernels that it is for.
    std::vector<TunedKernel> kernels = {};  // Empty unless a device symbol names each of them.
  };

  std::optional<std::uint64_t> threshold;
  std::vector<Entry> entries;    // The first that fits a kernel counts.
  bool only_safe_moves = false;  // Then a kernel that needs a rule of its own follows no `*` and no threshold.

  bool empty() const { return !threshold && entries.empty(); }
  // The mechanism that the hook would give the kernel. Unknown if that depends on where in its range its size lies.
  Mechanism outcome(const Tunable& kernel) const;
};

// `unknown` asks for Kokkos's own choice.
struct Wish {
  const Tunable* kernel;
  Mechanism mechanism;
};

// Where no rule can tell two kernels apart, the earlier wish counts for both.
Tuning tuning_for(const std::vector<Wish>& wishes, const std::vector<Tunable>& kernels);

Tuning::Entry for_every_kernel(Mechanism mechanism);

// A kernel whose mechanism a tuning changes, or leaves other than was wished.
struct Effect {
  const Tunable* kernel;
  Mechanism mechanism;
  const Tunable* caught_with = nullptr;  // The kernel whose rule it cannot escape. Null if this is as wished.
};

std::vector<Effect> effects_of(const Tuning& tuning, const std::vector<Wish>& wishes,
                               const std::vector<Tunable>& kernels);

}  // namespace kstat
