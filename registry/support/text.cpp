#include "support/text.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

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
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t size = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, size, text.size(), code);
  if (code < 0) return {.code = 0xFFFD, .size = 1, .valid = false};
  return {.code = static_cast<char32_t>(code), .size = size, .valid = true};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string valid_utf8(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = first_character(text.substr(at));
    if (!character.valid) {
      result.append(text, copied, at - copied) += "\uFFFD";
      copied = at + 1;
    }
    at += character.size;
  }
  result.append(text, copied);
  return result;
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
