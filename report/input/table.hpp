// The one reader of the CSV tables that people type: budgets, rules, costs and the functor-size tool's output.
//
// A table reads the same with any line ends, a BOM, UTF-16, blank lines, lines that start with '#', outer spaces,
// quoted cells, its columns in any order and letter case, and ',', ';' or a tab as separator. Every error is a
// kstat::Error that reads "FILE:LINE: cause".
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/cell.hpp"

namespace kstat::input {

// The columns of one kind of file, named as `as_name` gives them.
struct Columns {
  std::vector<std::string> required;
  std::vector<std::string> optional;
  bool others_allowed = false;
  // Where this column is the last, an unquoted cell of it takes the rest of the line, separators too.
  std::string rest_of_line;
};

struct Header {
  std::string file;
  std::vector<std::string> names;
  DecimalMark mark = DecimalMark::unknown;
};

class Row {
 public:
  Row(std::shared_ptr<const Header> header, std::size_t line, std::vector<std::string> cells)
      : header_(std::move(header)), line_(line), cells_(std::move(cells)) {}

  std::size_t line() const { return line_; }
  std::string place() const;  // As "FILE:LINE".

  // Empty where the file has no such column, or the line ends before it.
  Cell operator[](std::string_view column) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::shared_ptr<const Header> header_;
  std::size_t line_;
  std::vector<std::string> cells_;
};

// The rows below the header, of which there may be none. `file` is only for messages.
std::vector<Row> parse_table(std::string_view bytes, const std::string& file, const Columns& columns);
std::vector<Row> read_table(const std::string& path, const Columns& columns);

}  // namespace kstat::input
