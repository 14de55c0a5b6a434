// Builds the programs in this folder, and compares what they say of themselves with what kstat exports.
#pragma once

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {

std::string program(const std::string& name);

// The hook, with its own warnings shown and made errors.
Words strict_hook_flags();

struct Observed {
  std::string out;
  std::vector<Row> rows;
};

// Runs it under `kstat run`. Checks each row that it prints, and that it prints the same without the library.
Observed observe(const std::string& executable, std::size_t least_rows);

// The value of the program's line `result|NAME|VALUE`.
std::string result_of(const Observed& observed, const std::string& name);

// Checks that the label "twin" has two rows, with sites of their own, and 3 and 5 launches.
void check_twins(const std::vector<Row>& rows);

// Checks that a row claims nothing about its functor.
void check_no_static_info(const Row& row);

}  // namespace kstat::test
