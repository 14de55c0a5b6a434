#include "store/text.hpp"

#include <algorithm>
#include <array>

#include "store/ids.hpp"

namespace kstat {
namespace {

std::string_view stripped(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

}  // namespace

Character first_character(std::string_view text) {
  constexpr Character bad{0xFFFD, 1, false};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xC0 || lead > 0xF4) return bad;
  const std::size_t size = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (text.size() < size) return bad;
  char32_t code = lead & 0x7FU >> size;
  for (const char c : text.substr(1, size - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >> 6U != 2) return bad;
    code = code << 6U | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 3> smallest{0x80, 0x800, 0x10000};
  if (code < smallest.at(size - 2) || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return bad;
  return {code, size, true};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string valid_utf8(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (static_cast<unsigned char>(text[i]) < 0x80) {
      ++i;
      continue;
    }
    const Character character = first_character(text.substr(i));
    if (!character.valid) {
      result.append(text, copied, i - copied).append("\uFFFD");
      copied = i + 1;
    }
    i += character.size;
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
