#pragma once

#include "classify/rules.hpp"

namespace kstat {

// The build that a site's sizes come from.
struct Origin {
  Backend backend = Backend::unknown;
  std::optional<Version> version;
};

struct SizeRange {
  std::uint64_t likely;  // If no View changes its size.
  std::uint64_t least;
  std::uint64_t most;
};

// The size that the site's closure would have under `rules`. `same_version` says that the target is the origin's own
// Kokkos, not the one that the rule set is named for. Empty if the site has no size to start from.
std::optional<SizeRange> estimate_closure(const Site& site, Pattern pattern, Origin origin, const RuleSet& rules,
                                          bool same_version);

}  // namespace kstat
