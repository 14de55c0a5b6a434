#pragma once

#include "model/match/changes.hpp"

namespace kstat {

// As `diff`, for a verdict: a kernel that the baseline may have had, and could not have seen, is not a new one.
std::vector<KernelChange> changes_since(const Side& baseline, const Side& now);

// Whether some of its runs or files are missing.
bool is_incomplete(const Side& side);

}  // namespace kstat
