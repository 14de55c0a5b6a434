// Operations in a kernel's device code that are slow on a GPU, and that its author may not have meant.
#pragma once

#include <vector>

#include "model/findings/finding.hpp"

namespace kstat {

// One warning for each kind that the user's part of `code` has, at the line that has the most of it. `code` is one of
// the row's. A message is a noun phrase, as "2 compare-and-swap loops".
std::vector<Finding> slow_code(const KernelRow& row, const DeviceCode& code);

// Those of a kind that the user's part of an earlier build's code surely did not have.
std::vector<Finding> new_slow_code(const KernelRow& row, const DeviceCode& code, const DeviceCode& before);

// The code in which none of this could be looked for.
Gaps gaps_of_code(const Side& side);

// Whether `code` has slow operations that give no finding only because it has no lines to say whose they are.
bool has_unattributed_operations(const KernelRow& row, const DeviceCode& code);

}  // namespace kstat
