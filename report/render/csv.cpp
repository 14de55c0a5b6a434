#include "render/csv.hpp"

#include <algorithm>

#include "render/units.hpp"
#include "store/text.hpp"

namespace kstat::render {
namespace {

// A spreadsheet skips leading spaces.
bool reads_as_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

void append_text(std::string& line, std::string_view original, CsvOptions options) {
  std::string text = options.to_terminal ? printable(original) : valid_utf8(original);
  if (!options.raw && reads_as_formula(text)) text.insert(0, 1, '\'');
  // Some spreadsheets split at semicolons or tabs too, which could start a formula in the middle of a text.
  const auto splits = [](char c) { return c == ',' || c == '"' || c == '\r' || c == '\n' || c == ';' || c == '\t'; };
  if (std::none_of(text.begin(), text.end(), splits)) {
    line += text;
    return;
  }
  line += '"';
  for (const char c : text) {
    if (c == '"') line += c;
    line += c;
  }
  line += '"';
}

void append_value(std::string& line, const Value& value, CsvOptions options) {
  if (const auto* number = std::get_if<std::int64_t>(&value.content())) line += std::to_string(*number);
  if (const auto* fraction = std::get_if<double>(&value.content())) line += decimal(*fraction);
  if (const auto* truth = std::get_if<bool>(&value.content())) line += *truth ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value.content())) append_text(line, *text, options);
}

}  // namespace

void write_csv(std::ostream& out, const Table& table, CsvOptions options) {
  const std::vector<std::string_view> names = table.names();
  std::string line;
  const auto write_line = [&](auto append_cell) {
    line.clear();
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (column > 0) line += ',';
      append_cell(column);
    }
    out << (line += "\r\n");
  };
  write_line([&](std::size_t column) { line += names[column]; });
  for (std::size_t row = 0; row < table.size(); ++row) {
    write_line([&](std::size_t column) { append_value(line, table.at(row, column), options); });
  }
}

}  // namespace kstat::render
