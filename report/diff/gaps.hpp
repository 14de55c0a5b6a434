#pragma once

#include "model/match/changes.hpp"

namespace kstat {

// Whether it is a kernel on constant or global memory that the old input's scan could not have listed.
bool is_unseen_in_baseline(const KernelChange& change);

// What the new input lacks, what makes the old one a poor baseline, and what could not be compared.
Gaps gaps_of_comparison(const Side& before, const Side& after, const std::vector<KernelChange>& changes);

}  // namespace kstat
