#include "render/text_table.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <utility>

#include "render/markdown.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

constexpr std::size_t narrowest_name = 20;
constexpr std::size_t useful_name = 28;
constexpr std::size_t widest_name = 200;

std::size_t width_of(std::string_view text) {
  std::size_t characters = 0;
  for (; !text.empty(); ++characters) text.remove_prefix(first_character(text).size);
  return characters;
}

std::size_t offset_of(std::string_view text, std::size_t characters) {
  std::size_t offset = 0;
  for (; characters > 0; --characters) offset += first_character(text.substr(offset)).size;
  return offset;
}

std::string coloured(const std::string& text, Tone tone, const Terminal& terminal) {
  constexpr std::array codes{"", "\x1b[1m", "\x1b[32m", "\x1b[33m"};
  if (!terminal.colour || tone == Tone::plain) return text;
  return codes.at(static_cast<std::size_t>(tone)) + text + "\x1b[0m";
}

// The space before `edge` at which to break: between a heading's parts if it can, and not inside "$(kstat flags)".
std::size_t space_to_break_at(std::string_view text, std::size_t edge) {
  constexpr std::string_view dot = " · ";
  const std::size_t part = text.substr(0, edge + 1).rfind(dot);
  if (part != std::string_view::npos && part > edge / 2) return part + dot.size() - 1;
  const std::size_t space = text.rfind(' ', edge);
  const std::size_t command = text.rfind(" $(", space);
  return command != std::string_view::npos && command > edge / 2 && text.find(')', command) > space ? command : space;
}

bool is_alone(const TextTable::Row& row) {
  return std::all_of(row.cells.begin(), row.cells.end() - 1, std::mem_fn(&std::string::empty));
}

bool is_bracketed(const TextTable::Row& row) { return row.cells.back().rfind('[', 0) == 0; }

// The room of the last column. In a terminal that is too narrow, its cells stand on lines of their own.
struct LastColumn {
  std::size_t room = widest_name;
  bool has_own_lines = false;
  bool remarks_fit = true;
};

std::size_t longest_name_of(const std::vector<TextTable::Row>& rows) {
  std::size_t longest = 0;
  for (const TextTable::Row& row : rows) {
    if (is_alone(row)) continue;
    longest = std::max(longest, std::min(width_of(row.cells.back()), is_bracketed(row) ? narrowest_name : widest_name));
  }
  return longest;
}

LastColumn last_column_of(const std::vector<TextTable::Row>& rows, std::size_t used, const Terminal& terminal) {
  if (terminal.width == 0) return {};
  const std::size_t room = std::max(terminal.width, used) - used;
  const auto fits = [&](const TextTable::Row& row) { return !is_alone(row) || width_of(row.cells.back()) <= room; };
  const bool has_own_lines = room < std::min(longest_name_of(rows), narrowest_name);
  return {room, has_own_lines, !has_own_lines && std::all_of(rows.begin(), rows.end(), fits)};
}

// `line` has the other cells. A name is cut to its room. A remark, which is alone in its row or in brackets, is not.
std::vector<std::string> with_last_cell(std::string line, const TextTable::Row& row, const LastColumn& column,
                                        const Terminal& terminal) {
  const std::string& cell = row.cells.back();
  const std::string margin = "   ";
  const std::size_t filled = line.find_last_not_of(' ') + 1;
  if (filled == 0 && !column.remarks_fit) return wrapped(margin + elided(cell, widest_name), 7, terminal);
  if (column.has_own_lines && !cell.empty())
    return {line.erase(filled), margin + elided(cell, std::max(terminal.width, narrowest_name) - margin.size())};
  if (terminal.width != 0 && is_bracketed(row) && width_of(cell) > column.room) {
    line.resize(std::max(filled + 2, line.size() - std::min(width_of(cell) - column.room, line.size())));
    return wrapped(line + elided(cell, widest_name), 7, terminal);
  }
  line += elided(cell, std::max<std::size_t>(column.room, 1));
  return {line.erase(line.find_last_not_of(' ') + 1)};
}

}  // namespace

std::string styled(std::string_view text, Tone tone, const Terminal& terminal) {
  return coloured(printable(text), tone, terminal);
}

std::string elided(std::string_view text, std::size_t width) {
  std::string valid = valid_utf8(text);
  const std::size_t full = width_of(valid);
  if (full <= width) return valid;
  const std::size_t tail = width / 2;
  return valid.substr(0, offset_of(valid, width - tail - 1)) + "…" + valid.substr(offset_of(valid, full - tail));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t indent, const Terminal& terminal) {
  std::vector<std::string> lines;
  const std::size_t width = std::max(terminal.width, indent + narrowest_name);
  for (std::size_t margin = 0; !text.empty(); margin = indent) {
    std::size_t end = text.size();
    if (terminal.width != 0 && margin + width_of(text) > width) {
      const std::size_t edge = offset_of(text, width - margin);
      const std::size_t space = space_to_break_at(text, edge);
      end = space != std::string_view::npos && space > text.find_first_not_of(' ') ? space : edge;
    }
    lines.push_back(std::string(margin, ' ').append(text.substr(0, text.find_last_not_of(' ', end - 1) + 1)));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

TextTable::TextTable(std::vector<Heading> headings) : headings_(std::move(headings)) {
  std::vector<std::string> titles;
  titles.reserve(headings_.size());
  for (const Heading& heading : headings_) titles.push_back(heading.title);
  add(std::move(titles), Tone::strong);
}

void TextTable::add_line(std::string text) {
  std::vector<std::string> cells(headings_.size());
  cells.back() = std::move(text);
  add(std::move(cells));
}

void TextTable::add(std::vector<std::string> cells, Tone tone) {
  for (std::string& cell : cells) cell = printable(cell);
  cells.resize(headings_.size());
  rows_.push_back({std::move(cells), tone});
}

bool TextTable::is_unused(std::size_t column) const {
  return std::all_of(rows_.begin() + 1, rows_.end(), [&](const Row& row) { return row.cells[column].empty(); });
}

void TextTable::write_markdown(std::ostream& out) const {
  for (const Row& row : rows_) {
    const bool is_heading = &row == &rows_.front();
    std::string rule;
    for (std::size_t column = 0; column + 1 < headings_.size(); ++column) {
      if (is_unused(column)) continue;
      out << "| " << markdown_text(row.cells[column]) << ' ';
      rule += headings_[column].align == Align::right ? "|--:" : "|:--";
    }
    const std::string name = elided(row.cells.back(), widest_name);
    out << "| " << (is_heading ? name : markdown_code(name)) << " |\n";
    if (is_heading) out << rule << "|:--|\n";
  }
}

void TextTable::write(std::ostream& out, const Terminal& terminal) const {
  std::vector<std::size_t> widths(headings_.size() - 1);
  std::size_t used = 1;
  for (std::size_t column = 0; column < widths.size(); ++column) {
    if (is_unused(column)) continue;
    for (const Row& row : rows_) widths[column] = std::max(widths[column], width_of(row.cells[column]));
    used += widths[column] + 2;
  }
  const std::size_t wanted = std::min(longest_name_of(rows_), useful_name);
  for (std::size_t column = 0; column < widths.size() && terminal.width != 0 && used + wanted > terminal.width;
       ++column) {
    if (headings_[column].is_expendable && widths[column] != 0) used -= std::exchange(widths[column], 0) + 2;
  }
  const LastColumn last = last_column_of(rows_, used, terminal);

  for (const Row& row : rows_) {
    std::string line = " ";
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::string& cell = row.cells[column];
      const std::size_t padding = widths[column] - width_of(cell);
      const std::size_t before = headings_[column].align == Align::right ? padding : 0;
      line.append(before, ' ').append(cell).append(padding - before + 2, ' ');
    }
    for (const std::string& part : with_last_cell(line, row, last, terminal))
      out << coloured(part, row.tone, terminal) << '\n';
  }
}

}  // namespace kstat::render
