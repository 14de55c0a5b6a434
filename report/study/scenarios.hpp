// The rules that a study compares.
#pragma once

#include "study/study.hpp"

namespace kstat::load {

// From the values of --rules and then of --threshold. The first has no thresholds of the user's: it is the first of
// `rules`, or what that file is based on, or each build's own. The thresholds change that one.
std::vector<Scenario> scenarios_from(const std::vector<std::string>& rules, const std::vector<std::string>& thresholds);

}  // namespace kstat::load
