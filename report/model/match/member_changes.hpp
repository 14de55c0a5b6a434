#pragma once

#include "model/match/changes.hpp"
#include "model/members/parts.hpp"

namespace kstat {

// The innermost members that account for the difference between two functors, the largest change first. Unless members
// overlap, the changes add up to that of the functor.
std::vector<MemberChange> member_changes(const Part& before, const Part& after);

}  // namespace kstat
