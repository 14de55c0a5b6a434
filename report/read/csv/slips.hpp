// Rows that are good CSV, but would be read as something that their author did not mean.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "read/csv/columns.hpp"
#include "read/csv/scanner.hpp"

namespace kstat::input {

// A file's header.
struct Shape {
  std::vector<Column> columns;  // In the file's order. One that the kind of file does not know holds notes.
  char separator = ',';
  std::size_t fields = 0;  // With any empty ones at its end.

  bool takes_rest() const { return fields == columns.size() && columns.back().holds == Holds::rest; }
};

// Whether it has every required cell, at least one number or word, and each of those where the columns want it.
bool reads_as_row(const Fields& fields, const Shape& shape);

// Each gives the cause and the cure, if the row has that slip.
std::optional<std::string> other_separator(const Fields& fields, const Shape& shape);
std::optional<std::string> split_number(Fields fields, const Shape& shape);

}  // namespace kstat::input
