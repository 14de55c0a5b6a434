#include "read/csv/cell.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <locale>
#include <sstream>

#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr std::array<std::pair<std::string_view, std::uint64_t>, 6> units{
    {{"", 1}, {"b", 1}, {"byte", 1}, {"bytes", 1}, {"kib", 1024}, {"mib", 1024 * 1024}}};

bool is_ambiguous_unit(std::string_view unit) { return unit == "k" || unit == "kb" || unit == "m" || unit == "mb"; }

std::string_view without_unit(std::string_view text) { return text.substr(0, text.find_last_of("0123456789") + 1); }

[[noreturn]] void reject(const Cell& cell, std::string_view cause) {
  if (cell.empty()) cell.fail("no value is given");
  cell.fail(fmt::format("'{}' {}", printable(cell.text()), cause));
}

bool all_digits(std::string_view text) { return text.find_first_not_of("0123456789") == npos; }

// The digits of "1024", "1,024" or "1 024". Empty for any other text.
std::string ungrouped(std::string_view text) {
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == npos) return std::string(text);
  if (first == 0 || first > 3 || text.front() == '0') return {};
  for (const std::string_view mark : {",", ".", " ", "_", "'", "\u00A0", "\u202F", "\u2019"}) {
    std::string digits(text.substr(0, first));
    std::string_view rest = text.substr(first);
    while (rest.size() >= mark.size() + 3 && rest.substr(0, mark.size()) == mark) {
      digits += rest.substr(mark.size(), 3);
      rest.remove_prefix(mark.size() + 3);
    }
    if (rest.empty() && all_digits(digits)) return digits;
  }
  return {};
}

// Where the fraction starts, if there is one. A mark that comes twice groups digits.
std::size_t decimal_mark_in(const Cell& cell, std::string_view text, DecimalMark mark, bool wants_whole) {
  const std::size_t last = text.find_last_of(".,");
  if (last == npos || text.find(text[last]) != last) return npos;
  if (ungrouped(text).empty()) return last;
  if (mark == DecimalMark::point && text[last] == ',') return npos;
  if (mark == DecimalMark::point && !wants_whole) return last;
  reject(cell,
         fmt::format("is ambiguous, as its {} may mark thousands or a fraction; write {}, or {}0 for the fraction",
                     text[last] == ',' ? "comma" : "point", ungrouped(text), text));
}

// The number `digits` × 10^`exponent`.
struct Number {
  std::string digits;
  long exponent = 0;
};

Number parse_number(const Cell& cell, std::string_view text, DecimalMark mark, bool wants_whole) {
  if (text.substr(0, 1) == "-" || text.substr(0, 3) == "\u2212") reject(cell, "is negative");
  if (text.substr(0, 1) == "+") text.remove_prefix(1);
  Number number;
  if (const std::size_t e = text.find_first_of("eE"); e != npos) {
    std::string_view power = text.substr(e + 1);
    const bool negative = power.substr(0, 1) == "-";
    if (negative || power.substr(0, 1) == "+") power.remove_prefix(1);
    if (power.empty() || power.size() > 3 || !all_digits(power)) reject(cell, "is not a number");
    number.exponent = std::stol(std::string(power)) * (negative ? -1 : 1);
    text = text.substr(0, e);
  }
  const std::size_t point =
      number.exponent != 0 ? text.find_first_of(".,") : decimal_mark_in(cell, text, mark, wants_whole);
  const std::string_view before = text.substr(0, point);
  const std::string_view fraction = point == npos ? "" : text.substr(point + 1);
  number.digits = ungrouped(before);
  if (number.digits.empty() != before.empty() || !all_digits(fraction)) reject(cell, "is not a number");
  number.digits += fraction;
  if (number.digits.empty()) reject(cell, "is not a number");
  number.exponent -= static_cast<long>(fraction.size());
  return number;
}

std::uint64_t whole_of(const Cell& cell, Number number, std::uint64_t unit) {
  while (number.digits.size() > 1 && number.digits.back() == '0') {
    number.digits.pop_back();
    ++number.exponent;
  }
  std::uint64_t value = 0;
  const char* const first = number.digits.data();
  if (std::from_chars(first, first + number.digits.size(), value).ec != std::errc() || value > largest / unit) {
    reject(cell, number.exponent < 0 ? "is not a whole number" : "is too large");
  }
  value *= unit;
  for (; number.exponent < 0; ++number.exponent, value /= 10) {
    if (value % 10 != 0) reject(cell, "is not a whole number");
  }
  for (; number.exponent > 0; --number.exponent, value *= 10) {
    if (value > largest / 10) reject(cell, "is too large");
  }
  return value;
}

}  // namespace

std::uint64_t Cell::whole() const { return whole_of(*this, parse_number(*this, trimmed(text_), mark_, true), 1); }

double Cell::decimal() const {
  const Number number = parse_number(*this, trimmed(text_), mark_, false);
  std::istringstream stream(fmt::format("{}e{}", number.digits, number.exponent));
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value)) reject(*this, "is too large");
  return value;
}

std::uint64_t Cell::bytes() const {
  const std::string_view text = trimmed(text_);
  const std::size_t end = without_unit(text).size();
  if (end == 0) reject(*this, "is not a number of bytes");
  const Number number = parse_number(*this, text.substr(0, end), mark_, true);
  const std::string unit = folded(trimmed(text.substr(end)));
  for (const auto& [name, size] : units) {
    if (unit == name) return whole_of(*this, number, size);
  }
  reject(*this, is_ambiguous_unit(unit) ? "could count in 1000s or in 1024s; give bytes, KiB or MiB"
                                        : "has an unknown unit; give bytes, KiB or MiB");
}

const std::string& Cell::pattern() const {
  if (valid_utf8(text_) != text_) reject(*this, "is not UTF-8; save the file as UTF-8, or write ? for that character");
  // A name such as f' or `copy "a"` may end in a quote.
  const std::string_view last = trailing_quote(text_);
  const bool closes_nothing = (last == "\"" && std::count(text_.begin(), text_.end(), '"') == 1) ||
                              (last == "\u201D" && text_.find("\u201C") == npos);
  if (!leading_quote(text_).empty() || closes_nothing) {
    reject(*this, "has a stray quote; take it out, or write ? for it if the name has one");
  }
  return text_;
}

std::string_view Cell::word(const std::vector<std::string_view>& words) const { return words[index_in(words)]; }

std::size_t Cell::index_in(const std::vector<std::string_view>& words) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (as_name(words[i]) == as_name(text_)) return i;
  }
  reject(*this, fmt::format("is not one of {}", fmt::join(words, ", ")));
}

void Cell::fail(const std::string& cause) const { throw Error(subject_ + ": " + cause); }

bool is_number(std::string_view text) {
  text = trimmed(text);
  const std::string_view number = without_unit(text);
  if (number.empty() || number.find_first_of("0123456789+.,") != 0) return false;
  const std::string unit = folded(trimmed(text.substr(number.size())));
  const auto is_unit = [&](const auto& known) { return known.first == unit; };
  if (!is_ambiguous_unit(unit) && std::none_of(units.begin(), units.end(), is_unit)) return false;
  try {
    parse_number({"", ""}, number, DecimalMark::point, false);
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool has_decimal_comma(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  return last != npos && text[last] == ',' && ungrouped(without_unit(trimmed(text))).empty();
}

std::string as_name(std::string_view text) {
  std::string name = folded(trimmed(text));
  const auto is_gap = [](char c) { return c == ' ' || c == '-'; };
  std::replace_if(name.begin(), name.end(), is_gap, '_');
  return name;
}

}  // namespace kstat::input
