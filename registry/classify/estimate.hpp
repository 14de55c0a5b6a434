// A closure's size in a build that was not made.
#pragma once

#include <optional>

#include "classify/growth.hpp"
#include "classify/rules.hpp"

namespace kstat {

// The build that a site's sizes come from.
struct Origin {
  Backend backend = Backend::unknown;
  std::optional<Version> version;
};

// The build that a size is wanted for.
struct Target {
  const RuleSet* rules;
  bool same_version;  // Whether it has the origin's own Kokkos, not the one that the rule set is named for.
};

// Empty if the site has no size to start from. `layout` may be null.
std::optional<SizeRange> estimate_closure(const Site& site, const Layout* layout, Pattern pattern, Origin origin,
                                          Target target);

// The same for a closure that is known only to lie in `built`.
SizeBound estimate_bound(const Site& site, SizeBound built, Pattern pattern, Origin origin, Target target);

// The likeliest layout of Views in the site's own build.
ViewLayout own_view_layout(const Site& site, Origin origin);

}  // namespace kstat
