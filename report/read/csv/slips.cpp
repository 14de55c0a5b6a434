#include "read/csv/slips.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "read/csv/cell.hpp"
#include "read/csv/text_file.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_value_of(const Column& column, std::string_view text) {
  if (column.holds_numbers()) return is_number(text);
  const auto is_spelled = [&](std::string_view word) { return as_name(word) == as_name(text); };
  return std::any_of(column.words.begin(), column.words.end(), is_spelled);
}

bool is_value(std::string_view text, const Shape& shape) {
  return std::any_of(shape.columns.begin(), shape.columns.end(),
                     [&](const Column& column) { return is_value_of(column, text); });
}

std::size_t filled_size(const Fields& fields) {
  std::size_t size = fields.size();
  while (size > 0 && fields[size - 1].text.empty()) --size;
  return size;
}

// A separator inside brackets, as in `Stencil<1,2,3>`, or after a pattern's backslash belongs to a name.
std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (std::string_view("<([").find(text[i]) != npos) {
      ++depth;
    } else if (std::string_view(">)]").find(text[i]) != npos) {
      depth = std::max(depth - 1, 0);
    } else if (text[i] == separator && (depth == 0 || separator == ';' || separator == '\t')) {
      pieces.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  pieces.push_back(trimmed(text.substr(start)));
  return pieces;
}

// As `flux;600`, or `io::*;;` where that is all that the row says.
bool splits_into_cells(std::string_view text, char separator, bool is_alone, const Shape& shape) {
  if (text.find(separator) == npos) return false;
  const std::vector<std::string_view> pieces = pieces_of(text, separator);
  const auto is_cell = [&](std::string_view piece) {
    return piece.empty() ? is_alone && separator != '|' : is_value(piece, shape);
  };
  return pieces.size() > 1 && (is_number(pieces.front()) || std::any_of(pieces.begin() + 1, pieces.end(), is_cell));
}

// As `flux 600` or `flux=argument`. Labels such as `stage 2` and `init::global` are too common to question.
std::optional<char> gap_before_value(std::string_view text, const Shape& shape) {
  constexpr std::size_t longest_value = 32;
  for (std::size_t gap = text.find_first_of(" =:", std::max(text.size(), longest_value + 1) - longest_value);
       gap != npos; gap = text.find_first_of(" =:", gap + 1)) {
    const std::string_view rest = trimmed(text.substr(gap + 1));
    if (rest.size() > 1 && text.substr(gap - 1, 2) != "::" && is_value(rest, shape)) return text[gap];
  }
  return std::nullopt;
}

// The less a row has besides this cell, the less it takes to doubt the cell.
std::optional<char> separator_in(const Fields& fields, std::size_t index, const Shape& shape) {
  const Field& field = fields[index];
  const bool is_whole_line = fields.size() == 1;
  const bool is_alone = filled_size(fields) == 1;
  if (field.is_quoted && !is_whole_line) return std::nullopt;
  if (shape.columns[index].holds_numbers() && is_number(field.text)) {
    // `4096,0` may be a number with a decimal comma, or two cells.
    const bool may_be_two = is_whole_line && !field.is_quoted && shape.columns[1].holds_numbers();
    return may_be_two && field.text.find(',') != npos ? std::optional(',') : std::nullopt;
  }
  const std::size_t rare = field.text.find_first_of(";\t");
  if (is_whole_line && !field.is_quoted && rare != npos) return field.text[rare];
  for (const char separator : std::string_view(is_alone ? ";\t,|" : ";\t")) {
    if (splits_into_cells(field.text, separator, is_alone, shape)) return separator;
  }
  return is_whole_line && !field.is_quoted ? gap_before_value(field.text, shape) : std::nullopt;
}

// With the rest of the line cut at its commas too, since the end of a number may have slipped into it.
Fields cut_at_every_comma(Fields fields, const Shape& shape) {
  if (!shape.takes_rest() || fields.size() != shape.fields || fields.back().is_quoted) return fields;
  // No number has more than a few groups.
  for (std::size_t comma = 0; fields.size() < 4 * shape.fields && (comma = fields.back().text.find(',')) != npos;) {
    const std::string text = std::move(fields.back().text);
    const std::string_view first = trimmed(std::string_view(text).substr(0, comma));
    const std::string_view rest = std::string_view(text).substr(comma + 1);
    fields.back().text = unquoted(first);
    fields.back().is_quoted = !leading_quote(first).empty();
    fields.push_back({std::string(rest), false, rest.substr(0, 1) == " "});
  }
  return fields;
}

// Whether a comma and this could go on a number: as a group of three digits, or as a fraction.
bool continues_number(const std::string& number, const Field& next, const Column& column) {
  const std::size_t count = std::min(next.text.find_first_not_of(digits), next.text.size());
  if (next.is_quoted || next.follows_space || count == 0 || next.text == "0") return false;
  const bool is_group = count == 3 && number.front() != '0' && std::min(number.find(','), number.size()) <= 3;
  const bool has_large_unit = folded(next.text).find("ib") != npos;
  const bool is_fraction = column.holds == Holds::decimal || has_large_unit || next.text == "00";
  return (is_group || is_fraction) && is_number(number + ',' + next.text);
}

// Limits are mostly a power of two, or one less.
bool is_round(const std::string& head, const std::string& tail) {
  if (head.size() > 3 || tail.size() != 3 || tail.find_first_not_of(digits) != npos) return false;
  const unsigned long number = std::stoul(head + tail);
  return (number & (number - 1)) == 0 || (number & (number + 1)) == 0;
}

// `511,256` is more likely two numbers, and `4,096` one.
bool is_more_likely_one(const Fields& fields, std::size_t head, const Shape& shape) {
  if (filled_size(fields) > shape.columns.size() || !reads_as_row(fields, shape)) return true;
  const std::string& first = fields[head].text;
  const std::string& second = fields[head + 1].text;
  const bool is_short = first.size() <= 2;
  if (second.front() == '0' || (is_short && !shape.columns[head + 1].holds_numbers())) return true;
  const unsigned least_usual = shape.columns[head].least_usual;
  if (least_usual == 0) return false;
  return is_round(first, second) || (is_short && (std::stoul(first) < least_usual || fields.size() > shape.fields));
}

}  // namespace

bool reads_as_row(const Fields& fields, const Shape& shape) {
  const std::size_t size = filled_size(fields);
  bool has_value = false;
  for (std::size_t i = 0; i < shape.columns.size(); ++i) {
    const Column& column = shape.columns[i];
    if (i >= size && column.required) return false;
    if (i >= size || fields[i].text.empty() || (!column.holds_numbers() && column.holds != Holds::word)) continue;
    if (!is_value_of(column, fields[i].text)) return false;
    has_value = true;
  }
  return has_value;
}

std::optional<std::string> other_separator(const Fields& fields, const Shape& shape) {
  if (shape.columns.size() < 2) return std::nullopt;
  for (std::size_t i = 0; i < std::min(fields.size(), shape.columns.size()); ++i) {
    const Column& column = shape.columns[i];
    if (column.holds == Holds::note || column.holds == Holds::rest) continue;
    const std::optional<char> separator = separator_in(fields, i, shape);
    if (!separator) continue;
    const std::string text = printable(fields[i].text);
    if (fields[i].is_quoted) {
      return fmt::format("the whole row '{}' is in quotes; take them off, or add a separator if it is one cell", text);
    }
    return fmt::format(
        "'{}' seems to be cells with {} between them, but the header's separator is {}; use those, or put it in "
        "quotes{} if it is one cell",
        text, separator_name(*separator), separator_name(shape.separator),
        fields.size() == 1 ? " and add a separator" : "");
  }
  return std::nullopt;
}

std::optional<std::string> split_number(Fields fields, const Shape& shape) {
  if (shape.separator != ',') return std::nullopt;
  const Fields cut = cut_at_every_comma(std::move(fields), shape);
  for (std::size_t head = 0; head < shape.columns.size() && head + 1 < cut.size(); ++head) {
    const Column& column = shape.columns[head];
    const Field& first = cut[head];
    const bool is_digits = first.text.find_first_of(digits) == 0 && first.text.find_first_not_of("0123456789.") == npos;
    if (!column.holds_numbers() || first.is_quoted || !is_digits) continue;
    Fields joined = cut;
    std::string& number = joined[head].text;
    while (head + 1 < joined.size() && continues_number(number, joined[head + 1], column)) {
      number += ',' + joined[head + 1].text;
      joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(head) + 1);
      if (!reads_as_row(joined, shape) || !is_more_likely_one(cut, head, shape)) continue;
      return fmt::format(
          "{}: the comma in '{}' may be part of a number or end a cell; write the number with no comma{}, or put a "
          "space after the comma if these are two cells",
          column.name, printable(number), column.holds == Holds::decimal ? " (a fraction with a point)" : "");
    }
  }
  return std::nullopt;
}

}  // namespace kstat::input
