#pragma once

#include "frontend/inputs.hpp"

namespace kstat {

// The first of a report's inputs that has this kernel, since `kstat explain` takes one. Empty for no row.
std::string input_holding(const KernelRow* row, const Inputs& inputs);

}  // namespace kstat
