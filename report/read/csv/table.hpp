// The one reader of the CSV tables that people type: budgets, exceptions, rules, costs and functors' sizes.
//
// docs/commands.md says what it takes. An error in a row reads "FILE:LINE: cause".
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "read/csv/cell.hpp"

namespace kstat::input {

enum class Holds {
  text,
  number,
  rest,  // Text. As the last column it takes the rest of the line, separators too, unless it is quoted.
};

struct TypedColumn {
  std::string name;  // As `as_name` gives it.
  Holds holds = Holds::text;
  bool required = false;
  std::vector<std::string_view> words{};  // The only texts that it may hold, if there are any.
};

// What one kind of file holds.
struct TypedColumns {
  std::vector<TypedColumn> known;
  bool others_allowed = false;
};

struct Header {
  std::string file;
  std::vector<std::string> names;
  std::vector<DecimalMark> marks;  // One for each name.
};

class Row {
 public:
  Row(std::shared_ptr<const Header> header, std::size_t line, std::vector<std::string> cells)
      : header_(std::move(header)), line_(line), cells_(std::move(cells)) {}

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

// The rows below the header, of which there may be none. `text` is as `decoded` gives it. `file` is only for messages.
std::vector<Row> parse_table(std::string_view text, const std::string& file, const TypedColumns& columns);
std::vector<Row> read_table(const std::string& path, const TypedColumns& columns);

}  // namespace kstat::input
