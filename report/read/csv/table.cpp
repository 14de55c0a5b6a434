#include "read/csv/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "read/csv/scanner.hpp"
#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

using Cells = std::vector<std::string>;
constexpr std::size_t most_title_lines = 100;

// Any other unknown heading may be a misspelt limit, which must not be skipped.
constexpr std::array<std::string_view, 5> note_headings{"note", "comment", "remark", "reason", "description"};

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

std::string expected(const TypedColumns& columns) {
  Cells all;
  for (const TypedColumn& column : columns.known) all.push_back(column.name);
  return fmt::format("a header line must name the columns, with commas, semicolons or tabs between them, from: {}",
                     fmt::join(all, ", "));
}

// Moves to the first line that names every required column, and returns the lines above it. If there is none, it
// moves to the line that names the most columns, whose fault is then the one to report.
std::vector<Scanner> pass_title(Scanner& scanner, const TypedColumns& columns) {
  std::vector<Scanner> title;
  Scanner likeliest = scanner;
  std::ptrdiff_t most_named = 0;
  do {
    const Cells names = names_in(scanner.this_line());
    const auto is_named = [&](const TypedColumn& column) { return has(names, column.name); };
    const auto is_missing = [&](const TypedColumn& column) { return column.required && !is_named(column); };
    if (std::none_of(columns.known.begin(), columns.known.end(), is_missing)) return title;
    if (const auto named = std::count_if(columns.known.begin(), columns.known.end(), is_named); named > most_named) {
      most_named = named;
      likeliest = scanner;
    }
    title.push_back(scanner);
    scanner.skip_line();
  } while (title.size() <= most_title_lines && scanner.find_row(true));
  scanner = likeliest;
  return {};
}

// The first comma or semicolon decides. A tab beside one of those is only space.
char separator_of(std::string_view header) {
  const std::size_t first = header.find_first_of(",;");
  if (first != npos) return header[first];
  return trimmed(header).find('\t') != npos ? '\t' : ',';
}

// One for each name, in the file's order.
std::vector<TypedColumn> columns_named(const Cells& names, const TypedColumns& columns, const Scanner& scanner) {
  for (const TypedColumn& column : columns.known) {
    if (column.required && !has(names, column.name)) {
      scanner.fail(fmt::format("no column '{}'; {}", column.name, expected(columns)));
    }
  }
  std::vector<TypedColumn> found;
  for (const std::string& name : names) {
    const auto known = std::find_if(columns.known.begin(), columns.known.end(),
                                    [&](const TypedColumn& column) { return column.name == name; });
    const auto begins_name = [&](std::string_view word) { return name.rfind(word, 0) == 0; };
    if (known != columns.known.end()) {
      if (std::count(names.begin(), names.end(), name) > 1) scanner.fail("the column '" + name + "' comes twice");
    } else if (!name.empty() && !columns.others_allowed &&
               std::none_of(note_headings.begin(), note_headings.end(), begins_name)) {
      scanner.fail(fmt::format("unknown column '{}'; {}; begin the heading of a column of your own with 'note'",
                               printable(name), expected(columns)));
    }
    found.push_back(known != columns.known.end() ? *known : TypedColumn{name});
  }
  return found;
}

// Whether it is a number or one of the words, whichever the column takes.
bool is_value_of(const TypedColumn& column, std::string_view text) {
  const auto is_spelled = [&](std::string_view word) { return as_name(word) == as_name(text); };
  return column.holds == Holds::number ? is_number(text)
                                       : std::any_of(column.words.begin(), column.words.end(), is_spelled);
}

// Whether the line has every required cell, and at least one number or word, each under a column that takes it.
// Sorting a file can put such a row above the header, and it must not vanish as a title.
bool is_row(std::string_view line, char separator, const Fields& headings, const std::vector<TypedColumn>& columns) {
  Fields fields;
  try {
    const std::string no_file;
    fields = Scanner(line, no_file).take_row(separator);
  } catch (const Error&) {
    return false;
  }
  // Prose such as "Budget, 2026" has a space after its comma, where the header has none.
  if (fields.size() > 1 && headings.size() > 1 && fields[1].follows_space && !headings[1].follows_space) return false;
  const Cells cells = cells_of(fields);
  bool has_value = false;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const TypedColumn& column = columns[i];
    if (i >= cells.size() && column.required) return false;
    if (i >= cells.size() || cells[i].empty() || (column.holds != Holds::number && column.words.empty())) continue;
    has_value = is_value_of(column, cells[i]);
    if (!has_value) return false;
  }
  return has_value;
}

// `4,096` is one number or two cells, but nobody writes a cell as 096.
void refuse_leading_zero(const Fields& fields, const std::vector<TypedColumn>& columns, const Scanner& scanner) {
  for (std::size_t i = 0; i < columns.size() && i + 1 < fields.size(); ++i) {
    const Field& next = fields[i + 1];
    if (columns[i].holds != Holds::number || fields[i].is_quoted || next.is_quoted || next.follows_space) continue;
    const std::string group = next.text.substr(0, next.text.find(','));
    const std::string joined = fields[i].text + ',' + group;
    if (group.size() < 3 || group.front() != '0' || !is_number(joined) || has_decimal_comma(joined)) continue;
    scanner.fail(fmt::format(
        "{}: the comma in '{}' may be part of a number or end a cell; write the number with no comma, or put a space "
        "after the comma if these are two cells",
        columns[i].name, printable(joined)));
  }
}

// A row may stop short, so `flux;600` under a header with commas would pass as a name with no values. Names often
// hold commas, so a comma counts only before a last word that a column would take.
void refuse_other_separator(const Fields& fields, char separator, const std::vector<TypedColumn>& columns,
                            const Scanner& scanner) {
  if (cells_of(fields).size() > 1 || fields.front().is_quoted) return;
  const std::string& text = fields.front().text;
  std::size_t other = text.find_first_of(";\t");
  const std::size_t comma = text.rfind(',');
  const auto takes_end = [&](const TypedColumn& column) {
    return is_value_of(column, trimmed(std::string_view(text).substr(comma + 1)));
  };
  if (other == npos && comma != npos && std::any_of(columns.begin(), columns.end(), takes_end)) other = comma;
  if (other == npos) return;
  scanner.fail(fmt::format(
      "'{}' seems to be cells with {} between them, but the header's separator is {}; use those, or put it in quotes "
      "if it is one cell",
      printable(text), separator_name(text[other]), separator_name(separator)));
}

// A cell with no heading is most often half of a name or of a number.
void refuse_extra_cells(const Cells& cells, const Cells& names, const TypedColumns& columns, const Scanner& scanner) {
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
    std::string_view name = trimmed(line.substr(0, end));
    name.remove_prefix(leading_quote(name).size());
    name.remove_suffix(trailing_quote(name).size());
    names.push_back(as_name(name));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return names;
}

std::vector<Row> parse_table(std::string_view text, const std::string& file, const TypedColumns& columns) {
  Scanner scanner(text, file);
  if (!scanner.find_row(true)) throw Error(fmt::format("{}:1: no table in it; {}", file, expected(columns)));
  const std::vector<Scanner> title = pass_title(scanner, columns);

  const char separator = separator_of(scanner.this_line());
  const Fields headings = scanner.take_row(separator);
  const Cells names = as_names(cells_of(headings));
  const std::vector<TypedColumn> in_order = columns_named(names, columns, scanner);
  for (const Scanner& line : title) {
    if (!is_row(line.this_line(), separator, headings, in_order)) continue;
    line.fail("a row above the header; move it below, or begin it with # if it is a title");
  }

  const std::vector marks(names.size(), separator == ',' ? DecimalMark::point : DecimalMark::unknown);
  const auto header = std::make_shared<Header>(Header{file, names, marks});
  const bool takes_rest = headings.size() == names.size() && in_order.back().holds == Holds::rest;
  std::vector<Row> rows;
  while (scanner.find_row()) {
    const Fields fields = scanner.take_row(separator, takes_rest ? names.size() - 1 : npos);
    Cells cells = cells_of(fields);
    // Files that were joined by `cat` repeat their header.
    if (cells.empty() || as_names(cells) == names) continue;
    if (names.size() > 1) refuse_other_separator(fields, separator, in_order, scanner);
    if (separator == ',') refuse_leading_zero(fields, in_order, scanner);
    refuse_extra_cells(cells, names, columns, scanner);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (in_order[i].holds == Holds::number && has_decimal_comma(cells[i])) header->marks[i] = DecimalMark::unknown;
    }
    rows.emplace_back(header, scanner.row_line(), std::move(cells));
  }
  return rows;
}

std::vector<Row> read_table(const std::string& path, const TypedColumns& columns) {
  return parse_table(decoded(read_bytes(path), path), path, columns);
}

}  // namespace kstat::input
