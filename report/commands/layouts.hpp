// Fills in a profile's layouts from the debug info of the binaries that it names. No file changes.
#pragma once

#include <chrono>

#include "store/profile.hpp"

namespace kstat::commands {

// Passes in silence over a binary that is gone, rebuilt, damaged or without debug info, and over a site whose layout
// is from debug info already. It throws nothing.
void add_layouts(Profile& profile);

// The same, but it gives up after `limit`, and then returns false.
bool add_layouts_within(Profile& profile, std::chrono::milliseconds limit);

}  // namespace kstat::commands
