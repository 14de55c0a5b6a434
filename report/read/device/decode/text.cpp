#include "read/device/decode/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace kstat::device {

namespace {

// What each character adds to the depth of brackets.
constexpr int comma = 2;
constexpr std::array<std::int16_t, 256> separators = [] {
  std::array<std::int16_t, 256> all{};
  all['{'] = all['['] = all['('] = 1;
  all['}'] = all[']'] = all[')'] = -1;
  all[','] = comma;
  return all;
}();

}  // namespace

bool is_plain_text(std::string_view text) {
  // With no early exit, the compiler can check many bytes at once.
  constexpr std::size_t block = 64;
  const auto is_odd = [](char c) -> std::uint8_t {
    const auto byte = static_cast<std::uint8_t>(c);
    return static_cast<std::uint8_t>(byte - ' ') > '~' - ' ' && static_cast<std::uint8_t>(byte - '\t') > '\r' - '\t'
               ? 1
               : 0;
  };
  std::uint8_t odd = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    for (std::size_t i = 0; i < block; ++i) odd |= is_odd(text[i]);
  }
  return odd == 0 && std::none_of(text.begin(), text.end(), is_odd);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word(text.data() + start, end - start);
  text.remove_prefix(end);
  return word;
}

std::optional<std::int64_t> integer_in(std::string_view text) {
  if (!text.empty() && text.front() == '+') text.remove_prefix(1);
  const bool is_negative = !text.empty() && text.front() == '-';
  if (is_negative) text.remove_prefix(1);
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  const bool is_hex = text.size() > 2 && text[1] == 'x';
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin() + (is_hex ? 2 : 0), text.end(), number, is_hex ? 16 : 10);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? 0 - number : number);
}

std::optional<std::int64_t> signed_word_in(std::string_view text) {
  const std::optional<std::int64_t> number = integer_in(text);
  return number ? std::optional<std::int64_t>(static_cast<std::int32_t>(*number)) : std::nullopt;
}

void split_operands(std::string_view text, std::vector<std::string_view>& operands) {
  operands.clear();
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end; ++at) {
    while (at < end && is_space(*at)) ++at;
    const char* const start = at;
    for (int depth = 0; at < end; ++at) {
      const int kind = separators[static_cast<std::uint8_t>(*at)];
      if (kind == 0) continue;
      if (kind == comma && depth == 0) break;
      depth += kind != comma ? kind : 0;
    }
    const char* last = at;
    while (last > start && is_space(last[-1])) --last;
    if (last > start) operands.emplace_back(start, static_cast<std::size_t>(last - start));
    if (at == end) break;
  }
}

}  // namespace kstat::device
