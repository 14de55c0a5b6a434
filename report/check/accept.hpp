// --accept: the inputs as a lock.
#pragma once

#include "check/check.hpp"

namespace kstat {

// `regions` are those of --steps, and `rules` is the text of --rules. Throws an Error if the lock would hold nothing.
Lock lock_of(const Side& side, const std::vector<std::string>& regions, const std::string& rules);

}  // namespace kstat
