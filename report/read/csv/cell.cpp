#include "read/csv/cell.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>

#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

constexpr unsigned ambiguous_unit = 0;

std::string_view without_unit(std::string_view text) {
  return trimmed(text.substr(0, text.find_last_of("0123456789") + 1));
}

// The bytes in the unit that follows the last digit.
std::optional<unsigned> unit_of(std::string_view text) {
  const std::string unit = folded(trimmed(text.substr(text.find_last_of("0123456789") + 1)));
  if (unit.empty() || unit == "b" || unit == "byte" || unit == "bytes") return 1;
  if (unit == "kib") return 1024;
  if (unit == "mib") return 1024 * 1024;
  if (unit == "k" || unit == "kb" || unit == "m" || unit == "mb") return ambiguous_unit;
  return std::nullopt;
}

[[noreturn]] void reject(const Cell& cell, std::string_view cause) {
  if (cell.empty()) cell.fail("no value is given");
  cell.fail(fmt::format("'{}' {}", printable(cell.text()), cause));
}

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
    if (rest.empty() && digits.find_first_not_of("0123456789") == npos) return digits;
  }
  return {};
}

// Where the fraction starts, if there is one. A mark that comes twice groups digits, and so does the comma of "1,024".
std::size_t decimal_mark_in(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  const bool is_fraction =
      last != npos && text.find(text[last]) == last && (text[last] == '.' || ungrouped(text).empty());
  return is_fraction ? last : npos;
}

// A long double holds every int64_t exactly.
std::optional<long double> number_in(std::string_view text) {
  if (text.substr(0, 1) == "+") text.remove_prefix(1);
  const std::size_t mark = decimal_mark_in(text);
  const std::string_view whole = text.substr(0, std::min(mark, text.find_first_of("eE")));
  const std::string digits = ungrouped(whole);
  if (digits.empty() != whole.empty()) return std::nullopt;
  std::istringstream stream(fmt::format("{}.{}", digits, text.substr(mark == whole.size() ? mark + 1 : whole.size())));
  stream.imbue(std::locale::classic());
  long double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

// `unsure` are the marks that may either group digits or begin a fraction.
long double number_of(const Cell& cell, std::string_view text, std::string_view unsure) {
  if (text.substr(0, 1) == "-" || text.substr(0, 3) == "\u2212") reject(cell, "is negative");
  const std::optional<long double> number = number_in(text);
  if (!number) reject(cell, "is not a number");
  if (text.front() == '+') text.remove_prefix(1);
  const std::size_t mark = text.find_first_of(unsure);
  if (mark != npos && mark + 4 == text.size() && !ungrouped(text).empty()) {
    reject(cell,
           fmt::format("is ambiguous, as its {} may mark thousands or a fraction; write {}, or {}0 for the fraction",
                       text[mark] == ',' ? "comma" : "point", ungrouped(text), text));
  }
  return *number;
}

std::uint64_t whole_of(const Cell& cell, std::string_view text, DecimalMark mark, unsigned unit) {
  const long double number = number_of(cell, text, mark == DecimalMark::point ? "." : ".,") * unit;
  if (number > std::numeric_limits<std::int64_t>::max()) reject(cell, "is too large");
  if (number != std::floor(number)) reject(cell, "is not a whole number");
  return static_cast<std::uint64_t>(number);
}

}  // namespace

std::uint64_t Cell::whole() const { return whole_of(*this, trimmed(text_), mark_, 1); }

double Cell::decimal() const {
  const long double number = number_of(*this, trimmed(text_), mark_ == DecimalMark::point ? "" : ".,");
  if (number > std::numeric_limits<double>::max()) reject(*this, "is too large");
  return static_cast<double>(number);
}

std::uint64_t Cell::bytes() const {
  if (without_unit(text_).empty()) reject(*this, "is not a number of bytes");
  const std::optional<unsigned> unit = unit_of(text_);
  if (!unit) reject(*this, "has an unknown unit; give bytes, KiB or MiB");
  if (unit == ambiguous_unit) reject(*this, "could count in 1000s or in 1024s; give bytes, KiB or MiB");
  return whole_of(*this, without_unit(text_), mark_, *unit);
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

bool is_number(std::string_view text) { return unit_of(text) && number_in(without_unit(text)); }

bool has_decimal_comma(std::string_view text) {
  text = without_unit(text);
  const std::size_t mark = decimal_mark_in(text);
  return mark != npos && text[mark] == ',';
}

std::string as_name(std::string_view text) {
  std::string name = folded(trimmed(text));
  const auto is_gap = [](char c) { return c == ' ' || c == '-'; };
  std::replace_if(name.begin(), name.end(), is_gap, '_');
  return name;
}

}  // namespace kstat::input
