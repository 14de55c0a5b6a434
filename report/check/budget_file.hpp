#pragma once

#include "check/check.hpp"

namespace kstat::load {

// Reads the file of --budget. Throws an Error that names the file, the line and the cause.
std::vector<BudgetLine> read_budget(const std::string& path);

}  // namespace kstat::load
