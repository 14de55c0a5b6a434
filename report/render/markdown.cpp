#include "render/markdown.hpp"

#include "support/text.hpp"

namespace kstat::render {

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\`*_[]<>|~&#$!").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_code(std::string_view text) {
  std::string fence = "`";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  std::string span = fence + ' ';
  for (const char c : printable(text)) span += c == '|' ? "\\|" : std::string(1, c);
  return span + ' ' + fence;
}

}  // namespace kstat::render
