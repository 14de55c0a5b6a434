// What the readers of assembly share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kstat::device {

inline bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

inline std::string_view stripped(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Whether all of it is printable ASCII or white space.
bool is_plain_text(std::string_view text);

// Each of these removes what it returns from the start of `text`.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

// Decimal or with 0x, and with any sign. Empty unless that is the whole text.
std::optional<std::int64_t> integer_in(std::string_view text);
// The same, for machine code that writes a negative number of 32 bits as 0xfffffff8.
std::optional<std::int64_t> signed_word_in(std::string_view text);

// Splits at the commas outside brackets. `operands` is given so that its memory is used again.
void split_operands(std::string_view text, std::vector<std::string_view>& operands);

}  // namespace kstat::device
