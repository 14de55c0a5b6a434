// Adds to a profile what the binaries that it names say of its sites: their symbols, their device code, and their
// functors' members. No file changes.
#pragma once

#include <chrono>

#include "profile/profile.hpp"

namespace kstat::load {

// Passes in silence over a binary that is gone, rebuilt, damaged or without debug info, and over a site that has these
// facts already. It throws nothing.
void add_binary_facts(Profile& profile);

// All but the members, and also for a site whose device code could not be read before.
void add_missing_reads(Profile& profile);

// As add_binary_facts, but it gives up after `limit`, and then returns false.
bool add_binary_facts_within(Profile& profile, std::chrono::milliseconds limit);

}  // namespace kstat::load
