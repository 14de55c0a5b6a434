// The rules that a study compares.
#pragma once

#include "study/study.hpp"

namespace kstat::load {

// One scenario for each rule set of --rules, and then one for each --threshold. The first scenario is always one of
// kstat's own: the first of `rules`, or what that file is based on, or else each build's own rules. Each --threshold
// is a change to that first one.
std::vector<Scenario> scenarios_from(const std::vector<std::string>& rules, const std::vector<std::string>& thresholds);

}  // namespace kstat::load
