#pragma once

#include <ostream>

#include "render/table.hpp"

namespace kstat::render {

struct CsvOptions {
  bool raw = false;          // Leaves a text that a spreadsheet would run as a formula as it is.
  bool to_terminal = false;  // Spells out control characters.
};

// RFC 4180, in UTF-8, with a header.
void write_csv(std::ostream& out, const Table& table, CsvOptions options);

}  // namespace kstat::render
