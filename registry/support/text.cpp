#include "support/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>

#include "support/hex.hpp"

namespace kstat {
namespace {

std::string_view stripped(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

}  // namespace

Character first_character(std::string_view text) {
  constexpr std::size_t longest = 4;
  if (static_cast<unsigned char>(text.front()) < 0x80) return {static_cast<char32_t>(text.front()), 1, true};
  const char* next = text.data();
  if (utf8::find_invalid(next, next + std::min(text.size(), longest)) == next) return {0xFFFD, 1, false};
  const char32_t code = utf8::unchecked::next(next);
  return {code, static_cast<std::size_t>(next - text.data()), true};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// utf8::replace_invalid would put one mark for a whole broken sequence, and stored labels have one for each byte.
std::string valid_utf8(std::string_view text) {
  std::string result;
  const char* const end = text.data() + text.size();
  for (const char* from = text.data();;) {
    const char* const bad = utf8::find_invalid(from, end);
    result.append(from, bad);
    if (bad == end) return result;
    result += "\uFFFD";
    from = bad + 1;
  }
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const std::string_view bytes = text.substr(0, character.size);
    if (character.valid && !is_control(character.code)) {
      result += bytes;
    } else if (const std::size_t named = std::string_view("\n\r\t").find(bytes); named != std::string_view::npos) {
      result += {'\\', std::string_view("nrt")[named]};
    } else {
      result += character.size == 1 ? "\\x" + hex(bytes) : "\\u" + id_text(character.code).substr(12);
    }
    text.remove_prefix(character.size);
  }
  return result;
}

std::string shell_quoted(std::string_view text) {
  const auto is_safe = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           static_cast<unsigned char>(c) > 0x7F || std::string_view("_-+./:,@%").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_safe)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

std::vector<std::string> list_of(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find(separator), text.size());
    if (const std::string_view part = stripped(text.substr(0, end)); !part.empty()) parts.emplace_back(part);
  }
  return parts;
}

std::string folded(std::string_view text) {
  std::string result(stripped(text));
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

}  // namespace kstat
