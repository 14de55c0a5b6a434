// Lint's findings on a GPU build, and those that a program's comments ask for.
#pragma once

#include "harness/csv.hpp"

namespace kstat::test {

Words debug_flags(const std::string& toolchain);

std::vector<Row> findings(const Words& arguments);

// Each as "12 error host-view h".
Words verdicts_of(const Words& arguments);

// The same, from the comments of the source. One that starts with "not hip:" does not hold for those toolchains.
Words verdicts_in(const std::string& source, const std::string& toolchain);

}  // namespace kstat::test
