// How each generation of Kokkos picks a launch mechanism on each backend. docs/mechanisms.md has the table.
//
// The rules come from Kokkos's Kokkos_Cuda_KernelLaunch.hpp, Kokkos_HIP_KernelLaunch.hpp and Kokkos_SYCL_Instance.hpp,
// and hold for the source of 4.7.1 and 5.0.2 too. Of 5.1 only the two launch headers were compared, in LAMMPS's copy.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"

namespace kstat {

inline constexpr std::array gpu_mechanisms{Mechanism::argument, Mechanism::constant, Mechanism::global};

// From 1 for argument to 3 for global: a higher one costs more. Zero on the host, or if the mechanism is not known.
constexpr int mechanism_rank(Mechanism mechanism) {
  return mechanism == Mechanism::host ? 0 : static_cast<int>(mechanism);
}

// The sizes that a closure can have, both ends included.
struct SizeBound {
  std::uint64_t least;
  std::optional<std::uint64_t> most;  // Empty if there is no limit.
};

// A closure takes the first mechanism whose limit it is below, or else global memory. A limit of zero skips one.
struct Ladder {
  std::uint64_t argument_below;
  std::uint64_t constant_below;

  bool operator==(const Ladder& other) const {
    return argument_below == other.argument_below && constant_below == other.constant_below;
  }
  Mechanism mechanism(std::uint64_t closure_size) const;
  // The sizes that take this mechanism. Empty if none does.
  std::optional<SizeBound> sizes_of(Mechanism wanted) const;
  // The bytes that the closure may grow and still take the first mechanism; negative if it must shrink. Empty where
  // size makes no difference.
  std::optional<std::int64_t> headroom(std::uint64_t closure_size) const;
};

// The bytes that a closure holds besides its functor and reducer.
struct Overheads {
  struct Linear {
    std::uint32_t base;
    std::uint32_t per_rank;
    std::uint32_t wide_index;  // More with a 64-bit index type.
  };
  Linear for_range, for_mdrange, for_team;
  Linear reduce_range, reduce_mdrange, reduce_team;
  Linear scan, scan_with_total;
  std::uint32_t no_reducer;  // What stands in a reducer's place.
};

struct RuleSet {
  std::string name;
  Backend backend;
  Version since;     // It stands for every version from here to the next generation's.
  Version measured;  // The version whose overheads these are.
  bool generic;      // For builds with KSTAT_FLAG_GENERIC.
  Ladder no_hint, light, heavy;
  bool copies_nontrivial;  // Whether a functor that is not trivially copyable goes through global memory.
  Overheads overheads;
  bool can_force_global;  // Whether Hint::force_global has an effect.
  bool has_mdspan_views;  // Unless a build sets KOKKOS_ENABLE_IMPL_VIEW_LEGACY.
  // With a user's thresholds: the rule set of rule_sets() that this one differs from in its name and ladders alone.
  const RuleSet* original = nullptr;

  // A graph node takes global memory where another kernel would take constant memory.
  Ladder ladder(Hint hint, Route route = Route::dispatch) const;
  Ladder ladder(const Site& site) const { return ladder(site.hint, site.linkage.route); }
  bool obeys(Hint hint) const { return !(ladder(hint) == no_hint); }
  // The sizes that Kokkos is able to launch with this mechanism, whatever it would choose. Empty if there are none.
  std::optional<SizeBound> valid_sizes(Mechanism mechanism) const;
  // Whether its sizes are those that nvcc gives, which wraps lambdas and pads Views.
  bool is_for_nvcc() const { return backend == Backend::cuda && !generic; }
  const RuleSet& unchanged() const { return original != nullptr ? *original : *this; }
};

// The latest generation first.
const std::vector<RuleSet>& rule_sets();

// The releases that the hook and the rule sets know, as "3.4 to 5.2".
std::string known_kokkos_versions();

// With no version, the latest generation.
const RuleSet& rules_for(Backend backend, std::optional<Version> version, bool generic = false);

// What --rules asked for: nothing, a backend, or one rule set.
struct RulesChoice {
  Backend backend = Backend::unknown;
  const RuleSet* rules = nullptr;
  const std::vector<RuleSet>* changed = nullptr;  // With a user's thresholds: what stands for each of rule_sets().

  const RuleSet& in_place_of(const RuleSet& chosen) const;
};

// Throws an Error that lists the valid names.
RulesChoice choose_rules(std::string_view name);

// As "CUDA".
std::string_view backend_title(Backend backend);

}  // namespace kstat
