// Operations in a kernel's device code that are slow on a GPU, and that its author may not have meant.
#pragma once

#include <vector>

#include "model/findings/finding.hpp"

namespace kstat {

// One warning for each kind that `code` has, at the line that has the most of it. `code` is one of the row's.
std::vector<Finding> slow_code(const KernelRow& row, const DeviceCode& code);

}  // namespace kstat
