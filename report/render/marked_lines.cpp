#include "render/marked_lines.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <map>

#include "support/text.hpp"

namespace kstat::render {
namespace {

// Each kind of line end becomes one line feed.
std::u16string as_utf16_lines(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.code > 0xffff) {
      units += static_cast<char16_t>(0xd800 + ((next.code - 0x10000) >> 10));
      units += static_cast<char16_t>(0xdc00 + (next.code & 0x3ff));
    } else {
      units += next.code == '\r' ? u'\n' : static_cast<char16_t>(next.code);
    }
    text.remove_prefix(text.substr(0, 2) == "\r\n" ? 2 : next.size);
  }
  return units;
}

// Of the first 100 units that are not blanks. A text that is too short goes on with 0xffff, and then with zeros.
std::uint64_t hash_of_start(std::u16string_view text) {
  constexpr std::size_t length = 100;
  constexpr std::uint64_t base = 37;
  std::u16string start;
  for (std::size_t i = 0; i < text.size() && start.size() < length; ++i) {
    if (text[i] != ' ' && text[i] != '\t') start += text[i];
  }
  start += char16_t{0xffff};
  start.resize(length);
  std::uint64_t hash = 0;
  for (const char16_t unit : start) hash = hash * base + unit;
  return hash;
}

}  // namespace

std::vector<MarkedLine> marked_lines(std::string_view text) {
  const std::u16string units = as_utf16_lines(text);
  std::vector<MarkedLine> lines;
  std::map<std::uint64_t, std::size_t> times_seen;
  for (std::size_t start = 0; start <= units.size();) {
    const std::u16string_view rest = std::u16string_view(units).substr(start);
    const std::u16string_view line = rest.substr(0, rest.find(u'\n'));
    const std::uint64_t hash = hash_of_start(rest);
    MarkedLine& marked = lines.emplace_back();
    marked.fingerprint = fmt::format("{:x}:{}", hash, ++times_seen[hash]);
    if (const std::size_t first = line.find_first_not_of(u" \t"); first != std::u16string_view::npos) {
      marked.start_column = first + 1;
      marked.end_column = line.find_last_not_of(u" \t") + 2;
    }
    start += line.size() + 1;
  }
  return lines;
}

}  // namespace kstat::render
