// The callbacks whose mere presence changes Kokkos: with those for tuning it takes the tool for a tuner, and picks
// other tiles and team sizes. kstat has no use for them, so Kokkos finds each only if a chained tool has it.
#pragma once

#include "tool/event_set.hpp"

namespace kstat::tool {

// Sets those that Kokkos is to find.
void fill_optional_callbacks(EventSet& set);

}  // namespace kstat::tool
