#pragma once

#include "model/findings/finding.hpp"

namespace kstat {

// The entries of the table of findings that kstat check reports of a tuning header.
std::vector<FindingKind> tuning_kinds();

}  // namespace kstat
