#pragma once

#include "check/check.hpp"

namespace kstat {

// Those of the regions that the user named, or else all that the two sides share. Throws an Error if a named one cannot
// be compared.
std::vector<std::unique_ptr<StepChange>> steps_to_check(const Side& baseline, const Side& side,
                                                        const std::vector<std::string>& regions);

// Adds the findings and gaps of the result's steps, or the gap that it has none.
void check_steps(const Side& baseline, const Side& side, CheckResult& result);

// The step of the region that the user named, or of the one that kstat picks. An estimate is none.
std::vector<Step> marked_steps(const Side& side, const std::vector<std::string>& regions);

}  // namespace kstat
