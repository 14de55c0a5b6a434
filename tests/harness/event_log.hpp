// Holds kstat's counts against the log of tests/steps/programs/counting_tool.cpp.
#pragma once

#include <string>

namespace kstat::test {

// What differs between events.log and the database, in totals by name and in each step of the region "step". Empty if
// nothing does. Throws if the log is empty.
std::string differences_from_log(const std::string& database);

}  // namespace kstat::test
