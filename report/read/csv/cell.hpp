// One value that a person typed, in a table or on the command line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "profile/words.hpp"

namespace kstat::input {

// What begins a fraction. If that is unknown, "1,024" may be 1024 or 1.024.
enum class DecimalMark { point, unknown };

template <class Enum>
std::vector<std::string_view> words_of(std::initializer_list<Enum> values) {
  std::vector<std::string_view> words;
  for (const Enum value : values) words.push_back(kstat::word(value));
  return words;
}

// Each method that gives a value throws "SUBJECT: cause" if the text is empty, is no such value, or is ambiguous.
class Cell {
 public:
  // `subject` is as "budget.csv:3: max_closure_size" or "--max-closure-size".
  Cell(std::string subject, std::string text, DecimalMark mark = DecimalMark::point)
      : subject_(std::move(subject)), text_(std::move(text)), mark_(mark) {}

  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }

  // No number is negative, and a whole one fits an int64_t. Digits may be grouped in threes.
  std::uint64_t whole() const;
  double decimal() const;
  // A whole number of bytes, with no unit or with B, KiB or MiB.
  std::uint64_t bytes() const;

  // A pattern for names. One with a stray quote, or that is not UTF-8, is refused, since it would match nothing.
  const std::string& pattern() const;

  // The one of `words` that the text spells, in any letter case and with spaces, hyphens or underscores.
  std::string_view word(const std::vector<std::string_view>& words) const;
  // As `word`, among those values of an enumeration of profile/words.hpp.
  template <class Enum>
  Enum one_of(std::initializer_list<Enum> values) const {
    return values.begin()[index_in(words_of(values))];
  }

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::size_t index_in(const std::vector<std::string_view>& words) const;

  std::string subject_;
  std::string text_;
  DecimalMark mark_;
};

// Whether it is a number, with or without a unit of bytes. It may be an ambiguous one.
bool is_number(std::string_view text);

// As "12,25", where the comma cannot group digits.
bool has_decimal_comma(std::string_view text);

// In lower case and with '_' for each space or hyphen, so that "Max closure-size" is "max_closure_size".
std::string as_name(std::string_view text);

}  // namespace kstat::input
