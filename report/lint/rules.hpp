#pragma once

#include "model/findings/finding.hpp"

namespace kstat {

// The entries of the table of findings that kstat lint reports.
std::vector<FindingKind> lint_kinds();

}  // namespace kstat
