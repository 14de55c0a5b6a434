// A check as CSV and JSON. A column is only ever added, and at the end.
#pragma once

#include "check/rules.hpp"

namespace kstat {

std::vector<render::Column<CheckFinding>> check_columns();

}  // namespace kstat
