// What a kernel's device code uses, in words.
#pragma once

#include <string>

#include "model/rows/rows.hpp"

namespace kstat {

// Each is empty for an unknown.
std::string registers_text(const KernelRow& row);
std::string stack_text(const KernelRow& row);  // With a mark if registers spill to it.
std::string occupancy_text(const KernelRow& row);
std::string resources_sentence(const KernelRow& row);

// Its tile or team, and the occupancy that this gives. Empty if it has neither, or nothing is known of them.
std::string shape_sentence(const KernelRow& row);

}  // namespace kstat
