// The one reader of the CSV tables that people type: budgets, exceptions, rules, costs and functors' sizes.
//
// A table reads the same with any line ends, a BOM, UTF-16, a title, blank lines, lines that start with '#', outer
// spaces, cells in any quotes, its columns in any order and letter case, and ',', ';' or a tab as separator. A row with
// two likely readings is refused. Every error is a kstat::Error that reads "FILE:LINE: cause".
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "read/csv/cell.hpp"
#include "read/csv/columns.hpp"

namespace kstat::input {

struct Header {
  std::string file;
  std::vector<std::string> names;
  std::vector<DecimalMark> marks;  // One for each name.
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

// The columns that a line would name as a header, with any separator.
std::vector<std::string> names_in(std::string_view line);

// The rows below the header, of which there may be none. `file` is only for messages.
std::vector<Row> parse_table(std::string_view bytes, const std::string& file, const Columns& columns);
std::vector<Row> read_table(const std::string& path, const Columns& columns);

}  // namespace kstat::input
