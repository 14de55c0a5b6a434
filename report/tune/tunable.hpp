// A kernel as a tuning header meets it: what a rule can see of it, and what Kokkos could launch it with.
#pragma once

#include "model/rows/rows.hpp"
#include "model/tuning/tuned_kernel.hpp"
#include "model/tuning/tuning_rule.hpp"

namespace kstat {

// Why a move is not safe.
enum class Harm : std::uint8_t {
  none,
  writes_itself,
  needs_trial,
  unseen_in_trial,
  collapses,
  smaller_block,
  unknown_block
};

// It points into its rows.
struct Tunable {
  const KernelRow* row;
  KernelKey key;
  const std::vector<DeviceCode>* code;  // On every architecture.
  Blocks blocks = {};  // Under Kokkos's own choice. Empty if that is not known, or registers do not limit it.
  std::map<Mechanism, Harm> tried = {};  // What trial builds showed.

  // What Kokkos chooses with no tuning header. Not known for a tuned build's kernel that has no size.
  Mechanism own() const;
  bool may_be_argument() const { return own() == Mechanism::argument || own() == Mechanism::unknown; }
  bool leaves_argument_for(Mechanism wanted) const {
    return may_be_argument() && (wanted == Mechanism::constant || wanted == Mechanism::global);
  }
  // Whether KSTAT_ONLY_SAFE_MOVES keeps a `*` and a threshold from giving it that mechanism.
  bool needs_own_rule(Mechanism wanted = Mechanism::unknown) const {
    return may_be_argument() || registers_limit_block(*row->site) || wanted == Mechanism::constant;
  }
  // The narrowest key that a rule for it can have.
  KernelKey rule_key() const;
  // Why Kokkos could not launch it that way. Empty if it could, as far as the build shows.
  std::string obstacle(Mechanism wanted) const;
  // Whether a rule for `wanted` would move it.
  bool is_moved_by(Mechanism wanted) const {
    return wanted != Mechanism::unknown && wanted != own() && obstacle(wanted).empty();
  }
};

// The rows that a rule can reach.
std::vector<Tunable> tunables_of(const Profile& profile, const std::vector<KernelRow>& rows);

// One more than the largest closure that this kernel's Kokkos can pass as an argument.
std::uint64_t argument_limit(const KernelRow& row);

// Whether the kernel's own build is one that a tuning header acts on. True where its Kokkos version is not known.
bool takes_tuning(const KernelRow& row);

}  // namespace kstat
