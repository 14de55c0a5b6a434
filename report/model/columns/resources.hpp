// What a kernel's device code uses, in words.
#pragma once

#include <string>

#include "model/match/changes.hpp"

namespace kstat {

// Each is empty for an unknown.
std::string registers_text(const KernelRow& row);
std::string stack_text(const KernelRow& row);  // With a mark if registers spill to it.
std::string occupancy_text(const KernelRow& row);
std::string resources_sentence(const KernelRow& row);

// The architecture that a diff shows for a pair, where it could be another.
std::string arch_text(const KernelChange& change);
// Which architectures a diff compares, if there are several, and whether some kernels have none in common.
std::vector<std::string> architecture_notices(const std::vector<KernelChange>& changes);

}  // namespace kstat
