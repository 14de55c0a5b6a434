// Takes apart the text of a C++ type, as compilers and demanglers spell it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kstat {

inline bool is_opening_bracket(char c) { return c == '<' || c == '(' || c == '[' || c == '{'; }

// The position of the bracket that closes the one at `open`, or npos.
std::size_t closing_bracket(std::string_view text, std::size_t open);

// Splits at each `separator` outside brackets, and trims the parts.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator);

struct TemplateText {
  std::string_view name;
  std::vector<std::string_view> arguments;
};

// Empty unless the whole text is `name<arguments>`.
std::optional<TemplateText> split_template(std::string_view type);

// Most texts differ in the first character, whose test saves a call.
inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.size() >= prefix.size() && (prefix.empty() || text.front() == prefix.front()) &&
         std::string_view(text.data(), prefix.size()) == prefix;
}
inline bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && (suffix.empty() || text.back() == suffix.back()) &&
         std::string_view(text.end() - suffix.size(), suffix.size()) == suffix;
}
std::string_view trimmed(std::string_view text);

// Each shortens `text` by what it finds. A group is the brackets that `text` starts with, and its inside is returned.
bool take_prefix(std::string_view& text, std::string_view prefix);
bool take_suffix(std::string_view& text, std::string_view suffix);
std::optional<std::string_view> take_group(std::string_view& text, char opening);

// Without `const` and `volatile` before it.
std::string_view unqualified(std::string_view type);
// Also without `const` after it, where a demangler puts that.
std::string_view without_constness(std::string_view type);

inline std::string_view without_folder(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::size_t end_of_digits(std::string_view text, std::size_t from);

// The decimal number that the text starts with. 0 if there is none, or if it does not fit.
std::uint64_t leading_number(std::string_view text);

}  // namespace kstat
