// Makes users' text safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kstat {

struct Character {
  char32_t code;  // U+FFFD for a byte that is not UTF-8.
  std::size_t size;
  bool valid;
};

// `text` is not empty.
Character first_character(std::string_view text);

// Whether a terminal might act on it, or reorder the text around it.
bool is_control(char32_t code);

// Replaces each byte that is not UTF-8 by U+FFFD.
std::string valid_utf8(std::string_view text);

// One line that no terminal acts on: controls and bad bytes are spelled as `\n`, `\x1b` or `\u202e`.
std::string printable(std::string_view text);

// One word for a POSIX shell: the text itself if that is safe.
std::string shell_quoted(std::string_view text);

// The parts that are not empty, without outer white space.
std::vector<std::string> list_of(std::string_view text, char separator);

// Without outer white space, and in lower case.
std::string folded(std::string_view text);

}  // namespace kstat
