#include "read/csv/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "read/csv/scanner.hpp"
#include "read/csv/slips.hpp"
#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

using Cells = std::vector<std::string>;
constexpr std::size_t most_title_lines = 100;

bool has(const Cells& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// Without the empty ones at the end.
Cells cells_of(Fields fields) {
  while (!fields.empty() && fields.back().text.empty()) fields.pop_back();
  Cells cells;
  for (Field& field : fields) cells.push_back(std::move(field.text));
  return cells;
}

Cells as_names(Cells cells) {
  for (std::string& cell : cells) cell = as_name(cell);
  return cells;
}

std::string expected(const Columns& columns) {
  Cells all;
  for (const Column& column : columns.known) all.push_back(column.name);
  return fmt::format("a header line must name the columns, with commas, semicolons or tabs between them, from: {}",
                     fmt::join(all, ", "));
}

// Moves to the first line that names every required column, and returns the lines above it. If there is none, it
// moves to the line that names the most columns, whose fault is then the one to report.
std::vector<Scanner> pass_title(Scanner& scanner, const Columns& columns) {
  std::vector<Scanner> title;
  Scanner likeliest = scanner;
  std::ptrdiff_t most_named = 0;
  do {
    const Cells names = names_in(scanner.this_line());
    const auto is_named = [&](const Column& column) { return has(names, column.name); };
    const auto is_missing = [&](const Column& column) { return column.required && !is_named(column); };
    if (std::none_of(columns.known.begin(), columns.known.end(), is_missing)) return title;
    if (const auto named = std::count_if(columns.known.begin(), columns.known.end(), is_named); named > most_named) {
      most_named = named;
      likeliest = scanner;
    }
    title.push_back(scanner);
    scanner.skip_line();
  } while (title.size() <= most_title_lines && scanner.find_row());
  scanner = likeliest;
  return {};
}

std::vector<Column> columns_named(const Cells& names, const Columns& columns, const Scanner& scanner) {
  for (const Column& column : columns.known) {
    if (column.required && !has(names, column.name)) {
      scanner.fail(fmt::format("no column '{}'; {}", column.name, expected(columns)));
    }
  }
  std::vector<Column> found;
  for (const std::string& name : names) {
    const auto known = std::find_if(columns.known.begin(), columns.known.end(),
                                    [&](const Column& column) { return column.name == name; });
    if (known != columns.known.end()) {
      if (std::count(names.begin(), names.end(), name) > 1) scanner.fail("the column '" + name + "' comes twice");
    } else if (!name.empty() && !columns.others_allowed) {
      scanner.fail(fmt::format("unknown column '{}'; {}", printable(name), expected(columns)));
    }
    // Other columns come from a program, which fills them in every row.
    found.push_back(known != columns.known.end() ? *known : Column{name, Holds::note, !name.empty()});
  }
  return found;
}

// Sorting a file can put rows above its header, and they must not vanish as a title. Prose such as "Budget, 2026" has
// a space after its comma where the header has none.
bool is_row_above(std::string_view line, const Fields& header, const Shape& shape) {
  const std::string no_file;
  try {
    const Fields fields = Scanner(line, no_file, shape.separator).take_row();
    const bool is_prose = fields.size() > 1 && header.size() > 1 && fields[1].follows_space && !header[1].follows_space;
    return !is_prose && reads_as_row(fields, shape);
  } catch (const Error&) {
    return false;
  }
}

// A cell with no heading is most often half of a name.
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
  std::string subject = fmt::format("{}: {}", place(), column);
  if (index >= cells_.size()) return {std::move(subject), ""};
  return {std::move(subject), cells_[index], header_->marks[index]};
}

void Row::fail(const std::string& cause) const { throw Error(place() + ": " + cause); }

Cells names_in(std::string_view line) {
  Cells names;
  while (!line.empty()) {
    const std::size_t end = std::min(line.find_first_of(",;\t"), line.size());
    names.push_back(as_name(unquoted(trimmed(line.substr(0, end)))));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return names;
}

std::vector<Row> parse_table(std::string_view bytes, const std::string& file, const Columns& columns) {
  const std::string text = decoded(bytes, file);
  Scanner scanner(text, file);
  if (!scanner.find_row()) throw Error(fmt::format("{}:1: no table in it; {}", file, expected(columns)));
  const std::vector<Scanner> title = pass_title(scanner, columns);

  const char separator = scanner.choose_separator();
  const Fields headings = scanner.take_row();
  const Cells names = as_names(cells_of(headings));
  const Shape shape{columns_named(names, columns, scanner), separator, headings.size()};
  for (const Scanner& line : title) {
    if (!is_row_above(line.this_line(), headings, shape)) continue;
    line.fail("a row above the header; move it below, or begin it with # if it is a title");
  }

  const std::vector marks(names.size(), separator == ',' ? DecimalMark::point : DecimalMark::unknown);
  const auto header = std::make_shared<Header>(Header{file, names, marks});
  std::vector<Row> rows;
  while (scanner.find_row()) {
    Fields fields = scanner.take_row(shape.takes_rest() ? names.size() - 1 : npos);
    Cells cells = cells_of(fields);
    // Files that were joined by `cat` repeat their header.
    if (cells.empty() || as_names(cells) == names) continue;
    if (const auto slip = other_separator(fields, shape)) scanner.fail(*slip);
    if (const auto slip = split_number(std::move(fields), shape)) scanner.fail(*slip);
    check_cells(cells, names, columns, scanner);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (shape.columns[i].holds_numbers() && has_decimal_comma(cells[i])) header->marks[i] = DecimalMark::unknown;
    }
    rows.emplace_back(header, scanner.row_line(), std::move(cells));
  }
  return rows;
}

std::vector<Row> read_table(const std::string& path, const Columns& columns) {
  return parse_table(read_bytes(path), path, columns);
}

}  // namespace kstat::input
