#include "input/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "input/text_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

using Cells = std::vector<std::string>;
constexpr auto npos = std::string_view::npos;

bool has(const Cells& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// A spreadsheet's errors also begin with #, and their rows must not vanish.
bool is_comment(std::string_view line) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(0, error.size()) == error) return false;
  }
  return line.front() == '#';
}

// Takes a decoded text apart, one row at a time.
class Scanner {
 public:
  Scanner(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  // Moves past blank lines and comments. False at the end.
  bool find_row() {
    while (!rest_.empty()) {
      const std::string_view line = trimmed(this_line());
      // A spreadsheet quotes a comment that has a separator in it, and may name the separator in a first line.
      const bool is_preamble = separator_ == 0 && (line.substr(0, 2) == "\"#" || folded(line.substr(0, 4)) == "sep=");
      if (line.find_first_not_of(",; \t") != npos && !is_comment(line) && !is_preamble) break;
      skip(this_line().size() + 1);
    }
    row_line_ = line_;
    return !rest_.empty();
  }

  // The header's first comma or semicolon decides. A tab beside one of those is only space.
  char choose_separator() {
    const std::string_view line = this_line();
    const std::size_t first = line.find_first_of(",;");
    if (first != npos) return separator_ = line[first];
    return separator_ = trimmed(line).find('\t') != npos ? '\t' : ',';
  }

  // The cell at `rest_column` ends only with its line.
  Cells take_row(std::size_t rest_column) {
    Cells cells;
    for (bool more = true; more; skip(1)) {
      cells.push_back(take_cell(cells.size() == rest_column ? '\n' : separator_));
      more = !rest_.empty() && rest_.front() == separator_;
    }
    return cells;
  }

  std::size_t row_line() const { return row_line_; }
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(fmt::format("{}:{}: {}", file_, row_line_, cause));
  }

 private:
  std::string_view this_line() const { return rest_.substr(0, rest_.find('\n')); }

  void skip(std::size_t count) {
    const std::string_view skipped = rest_.substr(0, count);
    line_ += static_cast<std::size_t>(std::count(skipped.begin(), skipped.end(), '\n'));
    rest_.remove_prefix(skipped.size());
  }

  std::string_view take_until(char end) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(std::string{end, '\n'}));
    rest_.remove_prefix(text.size());
    return trimmed(text);
  }

  std::string take_cell(char end) {
    const std::string_view start = rest_;
    const std::string_view plain = take_until(end);
    if (plain.substr(0, 1) != "\"") return std::string(plain);
    rest_ = start.substr(start.find('"') + 1);
    std::string text;
    for (;; text += '"', skip(1)) {
      const std::size_t quote = rest_.find('"');
      if (quote == npos) fail("a quote is never closed");
      text += rest_.substr(0, quote);
      skip(quote + 1);
      if (rest_.substr(0, 1) != "\"") break;
    }
    if (!take_until(separator_).empty()) fail("text follows a closing quote; write a quote inside quotes twice");
    return text;
  }

  std::string_view rest_;
  const std::string& file_;
  char separator_ = 0;
  std::size_t line_ = 1;
  std::size_t row_line_ = 1;
};

void drop_empty_end(Cells& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Cells as_names(Cells cells) {
  for (std::string& cell : cells) cell = as_name(cell);
  return cells;
}

std::string expected(const Columns& columns) {
  Cells all = columns.required;
  all.insert(all.end(), columns.optional.begin(), columns.optional.end());
  return fmt::format("the first line must name the columns, from: {}", fmt::join(all, ", "));
}

void check_names(const Cells& names, const Columns& columns, const Scanner& scanner) {
  for (const std::string& name : columns.required) {
    if (!has(names, name)) scanner.fail(fmt::format("no column '{}'; {}", name, expected(columns)));
  }
  for (const std::string& name : names) {
    if (has(columns.required, name) || has(columns.optional, name)) {
      if (std::count(names.begin(), names.end(), name) > 1) scanner.fail("the column '" + name + "' comes twice");
    } else if (!name.empty() && !columns.others_allowed) {
      scanner.fail(fmt::format("unknown column '{}'; {}", printable(name), expected(columns)));
    }
  }
}

// A cell with no heading is most often half of a number or of a name.
void check_cells(const Cells& cells, const Cells& names, const Columns& columns, const Scanner& scanner) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty() || (i < names.size() && (!names[i].empty() || columns.others_allowed))) continue;
    scanner.fail(fmt::format("cell {} ('{}') is under no column; put quotes around a cell that has a separator in it",
                             i + 1, printable(cells[i])));
  }
}

}  // namespace

std::string Row::place() const { return fmt::format("{}:{}", header_->file, line_); }

Cell Row::operator[](std::string_view column) const {
  const Cells& names = header_->names;
  const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), column) - names.begin());
  return {fmt::format("{}: {}", place(), column), index < cells_.size() ? cells_[index] : "", header_->mark};
}

void Row::fail(const std::string& cause) const { throw Error(place() + ": " + cause); }

std::vector<Row> parse_table(std::string_view bytes, const std::string& file, const Columns& columns) {
  const std::string text = decoded(bytes, file);
  Scanner scanner(text, file);
  if (!scanner.find_row()) throw Error(fmt::format("{}:1: no table in it; {}", file, expected(columns)));

  const auto header = std::make_shared<Header>();
  header->file = file;
  header->mark = scanner.choose_separator() == ',' ? DecimalMark::point : DecimalMark::unknown;
  Cells& names = header->names = as_names(scanner.take_row(npos));
  const bool takes_rest = !columns.rest_of_line.empty() && names.back() == columns.rest_of_line;
  drop_empty_end(names);
  check_names(names, columns, scanner);

  std::vector<Row> rows;
  while (scanner.find_row()) {
    Cells cells = scanner.take_row(takes_rest ? names.size() - 1 : npos);
    drop_empty_end(cells);
    // Files that were joined by `cat` repeat their header.
    if (cells.empty() || as_names(cells) == names) continue;
    check_cells(cells, names, columns, scanner);
    rows.emplace_back(header, scanner.row_line(), std::move(cells));
  }
  return rows;
}

std::vector<Row> read_table(const std::string& path, const Columns& columns) {
  return parse_table(read_bytes(path), path, columns);
}

}  // namespace kstat::input
