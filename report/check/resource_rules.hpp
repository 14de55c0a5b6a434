#pragma once

#include "model/findings/finding.hpp"

namespace kstat {

// The entries of the table of findings that kstat check reports of registers, stack and occupancy.
std::vector<FindingKind> resource_kinds();

}  // namespace kstat
