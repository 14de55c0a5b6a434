#pragma once

#include "model/match/changes.hpp"
#include "model/members/parts.hpp"

namespace kstat {

// The innermost members that account for the difference between two functors, the largest change first. Unless members
// overlap, the changes add up to that of the functor.
std::vector<MemberChange> member_changes(const Part& before, const Part& after);

// The same from a lock's lists of captures. Empty unless both are known.
std::vector<MemberChange> capture_changes(const std::vector<std::string>& before,
                                          const std::vector<std::string>& after);

}  // namespace kstat
