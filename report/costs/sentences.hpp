#pragma once

#include "costs/costs.hpp"

namespace kstat {

// What the rows' costs add up to, and which rows have none and why. No lines without `times`.
std::vector<std::string> cost_lines(const std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times);

// Only which rows have no cost, and why.
std::vector<std::string> missing_cost_lines(const std::vector<KernelRow>& rows, const std::vector<LaunchTime>& times);

}  // namespace kstat
