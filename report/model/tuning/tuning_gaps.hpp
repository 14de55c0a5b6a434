// What went wrong with a build's tuning header, or could not be seen of it.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

Gaps tuning_gaps(const Side& side);

}  // namespace kstat
