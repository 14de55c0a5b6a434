// How each generation of Kokkos picks a launch mechanism on each backend. docs/mechanisms.md gives the sources.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/profile.hpp"

namespace kstat {

// A closure takes the first mechanism whose limit it is below, or else global memory. A limit of zero skips one.
struct Ladder {
  std::uint64_t argument_below;
  std::uint64_t constant_below;

  Mechanism mechanism(std::uint64_t closure_size) const;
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
  std::uint32_t view_growth;   // The most that a View is larger than in Kokkos 4.
  std::uint32_t lambda_bytes;  // What the compiler adds to a lambda.
  // With a user's thresholds: the rule set of rule_sets() that this one differs from in its name and ladders alone.
  const RuleSet* original = nullptr;

  Ladder ladder(Hint hint) const;
  const RuleSet& unchanged() const { return original != nullptr ? *original : *this; }
};

// The latest generation first.
const std::vector<RuleSet>& rule_sets();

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
