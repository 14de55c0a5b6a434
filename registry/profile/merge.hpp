#pragma once

#include "profile/profile.hpp"

namespace kstat {

// Adds `from` to `into`. Every run keeps its own counts, and the order of merging does not matter. Of a run that is in
// both, the later snapshot stays. Returns how many such runs there were. Of two layouts, one from debug info stays.
std::size_t merge(Profile& into, Profile from);

}  // namespace kstat
