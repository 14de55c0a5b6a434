// Finds each kernel again in another build, in which lines have moved and lambdas have other numbers.
#pragma once

#include "analysis/diff.hpp"

namespace kstat {

// Fills `before`, `after` and `guessed`. Each row is in one entry; but a scanned site is in one for each label under
// which the other side launched it. The order of the rows makes no difference to the pairs.
std::vector<KernelChange> match_kernels(const Side& before, const Side& after);

}  // namespace kstat
