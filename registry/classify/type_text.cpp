#include "classify/type_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/npos.hpp"

namespace kstat {
namespace {

bool is_closing_bracket(char c) { return c == '>' || c == ')' || c == ']' || c == '}'; }

// The characters that are brackets, or can start a false one. A search for brackets passes over all others.
constexpr std::array<bool, 256> is_notable = [] {
  std::array<bool, 256> all{};
  for (const char c : std::string_view("<>()[]{}o-'")) all[static_cast<unsigned char>(c)] = true;
  return all;
}();

std::size_t operator_name(std::string_view text) {
  for (const std::string_view name :
       {"operator<=>", "operator<<", "operator>>", "operator<", "operator>", "operator,"}) {
    if (starts_with(text, name)) return name.size();
  }
  return 0;
}

// Demanglers put parentheses around a comparison in a template's argument only if its sign is `>` or `>>`. GNU's writes
// the others as `(a)<(b)`, and LLVM's as `a < b`.
std::size_t comparison_sign(std::string_view text, std::size_t i) {
  if (text[i + 1] == '=') return 2;
  if (text[i] == '>' || i == 0 || (text[i - 1] != ' ' && text[i - 1] != ')')) return 0;
  const std::size_t size = text[i + 1] == '<' ? 2 : 1;
  const bool is_sign = text.substr(i + size, 1) == (text[i - 1] == ' ' ? " " : "(");
  return is_sign && !ends_with(text.substr(0, i), "operator()") ? size : 0;
}

// The length of a token at `i` that holds a bracket or a comma without being one: `operator<<`, `->`, `'<'`.
inline std::size_t false_bracket(std::string_view text, std::size_t i) {
  if (i + 1 == text.size()) return 0;
  if (text[i] == 'o') return text[i + 1] == 'p' ? operator_name(text.substr(i)) : 0;
  if (text[i] == '<' || text[i] == '>') return comparison_sign(text, i);
  if (text[i] == '-') return text[i + 1] == '>' ? 2 : 0;
  return text[i] == '\'' && i + 2 < text.size() && text[i + 2] == '\'' ? 3 : 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == npos ? std::string_view() : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  std::size_t depth = 0;
  std::uint64_t parentheses = 0;  // A bit for each open bracket, the innermost lowest. Directly in one, `>` compares.
  for (std::size_t i = open; i < text.size(); ++i) {
    if (!is_notable[static_cast<unsigned char>(text[i])]) continue;
    if (const std::size_t skip = false_bracket(text, i)) {
      i += skip - 1;
    } else if (is_opening_bracket(text[i])) {
      ++depth;
      parentheses = parentheses << 1U | (text[i] == '(' ? 1U : 0U);
    } else if (is_closing_bracket(text[i]) && (text[i] != '>' || (parentheses & 1U) == 0)) {
      parentheses >>= 1U;
      if (--depth == 0) return i;
    }
  }
  return npos;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  parts.reserve(8);
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!is_notable[static_cast<unsigned char>(text[i])] && text[i] != separator) continue;
    if (const std::size_t skip = false_bracket(text, i)) {
      i += skip - 1;
    } else if (is_opening_bracket(text[i])) {
      i = closing_bracket(text, i);
      if (i == npos) break;
    } else if (text[i] == separator) {
      parts.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

std::optional<TemplateText> split_template(std::string_view type) {
  type = trimmed(type);
  const std::size_t open = type.find('<');
  if (open == npos || closing_bracket(type, open) != type.size() - 1) return std::nullopt;
  return TemplateText{type.substr(0, open), split_outside_brackets(type.substr(open + 1, type.size() - open - 2), ',')};
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!ends_with(text, suffix)) return false;
  text = trimmed(text.substr(0, text.size() - suffix.size()));
  return true;
}

std::optional<std::string_view> take_group(std::string_view& text, char opening) {
  const std::size_t close = !text.empty() && text.front() == opening ? closing_bracket(text, 0) : npos;
  if (close == npos) return std::nullopt;
  const std::string_view inside = text.substr(1, close - 1);
  text = trimmed(text.substr(close + 1));
  return inside;
}

std::string_view unqualified(std::string_view type) {
  for (const std::string_view prefix : {"const ", "volatile "}) take_prefix(type, prefix);
  return type;
}

std::string_view without_constness(std::string_view type) {
  take_suffix(type, " const");
  return unqualified(type);
}

std::size_t end_of_digits(std::string_view text, std::size_t from) {
  return std::min(text.find_first_not_of("0123456789", from), text.size());
}

std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace kstat
