// Takes the decoded text of a table apart, one row at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kstat::input {

struct Field {
  std::string text;  // Without its quotes and outer spaces.
  bool is_quoted = false;
  bool follows_space = false;
};

using Fields = std::vector<Field>;

class Scanner {
 public:
  // `file` is only for messages. Both outlive the scanner.
  Scanner(std::string_view text, const std::string& file) : rest_(text), file_(&file) {}

  // Moves past blank lines and comments. False at the end. `sep=;` is a comment only above the header.
  bool find_row(bool is_above_header = false);
  std::string_view this_line() const { return rest_.substr(0, rest_.find('\n')); }
  void skip_line() { skip(this_line().size() + 1); }

  // The field at `rest_column` ends only with its line, unless it is quoted.
  Fields take_row(char separator, std::size_t rest_column = std::string_view::npos);

  std::size_t row_line() const { return row_line_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void skip(std::size_t count);
  Field take_field(char separator, bool takes_rest, bool takes_other_quotes);

  std::string_view rest_;
  const std::string* file_;
  std::size_t line_ = 1;
  std::size_t row_line_ = 1;
};

// As "commas" or "tabs".
std::string_view separator_name(char separator);

}  // namespace kstat::input
