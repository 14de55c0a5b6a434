// A run's labels and counts, with the facts of a GPU build of the same source.
#pragma once

#include <unordered_set>

#include "profile/profile.hpp"

namespace kstat {

// Each kernel of `profile` that surely is one of the target's takes that one's site. The target's other kernels are
// added as a scan. Returns the IDs of the kernels that have a partner.
std::unordered_set<Id> apply_target(Profile& profile, Profile target);

}  // namespace kstat
