#pragma once

#include "costs/costs.hpp"

namespace kstat::load {

// Reads the file of --costs. Throws an Error that names the file, the line and the cause.
std::vector<LaunchTime> read_costs(const std::string& path);

}  // namespace kstat::load
