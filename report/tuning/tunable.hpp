// A kernel as a tuning header meets it: what a rule can see of it, and what Kokkos could launch it with.
#pragma once

#include "kernels/rows.hpp"
#include "kernels/tuning_rule.hpp"

namespace kstat {

inline constexpr std::array gpu_mechanisms{Mechanism::argument, Mechanism::constant, Mechanism::global};

// It points into its rows.
struct Tunable {
  const KernelRow* row;
  KernelKey key;

  // What Kokkos chooses with no tuning header. Not known for a tuned build's kernel that has no size.
  Mechanism own() const;
  // The narrowest key that a rule for it can have.
  KernelKey rule_key() const;
  // Why Kokkos could not launch it that way. Empty if it could, as far as the build shows.
  std::string obstacle(Mechanism wanted) const;
};

// The rows that a rule can reach.
std::vector<Tunable> tunables_of(const std::vector<KernelRow>& rows);

// One more than the largest closure that this kernel's Kokkos can pass as an argument.
std::uint64_t argument_limit(const KernelRow& row);

// Whether the kernel's own build is one that a tuning header acts on. True where its Kokkos version is not known.
bool takes_tuning(const KernelRow& row);

}  // namespace kstat
