#include "render/csv.hpp"

#include <algorithm>
#include <cstring>

#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

// A spreadsheet runs a formula even after leading spaces.
bool reads_as_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

// A text with a semicolon or a tab is quoted too: some spreadsheets split there, and could find a formula in it.
void append_text(std::string& line, std::string text, CsvOptions options) {
  if (options.to_terminal) text = printable(text);
  if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c > 0x7F; })) text = valid_utf8(text);
  if (!options.raw && reads_as_formula(text)) text.insert(0, 1, '\'');
  if (std::strpbrk(text.c_str(), ",\"\r\n;\t") == nullptr && text.find('\0') == std::string::npos) {
    line += text;
    return;
  }
  line += '"';
  std::size_t from = 0;
  for (std::size_t quote = 0; (quote = text.find('"', from)) != std::string::npos; from = quote + 1) {
    line.append(text, from, quote + 1 - from) += '"';
  }
  line.append(text, from) += '"';
}

void append_value(std::string& line, Value value, CsvOptions options) {
  if (const auto* number = std::get_if<std::int64_t>(&value.content())) line += std::to_string(*number);
  if (const auto* fraction = std::get_if<double>(&value.content())) line += decimal(*fraction);
  if (const auto* truth = std::get_if<bool>(&value.content())) line += *truth ? "true" : "false";
  if (auto* text = std::get_if<std::string>(&value.content())) append_text(line, std::move(*text), options);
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
