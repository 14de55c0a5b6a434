#include "read/dwarf/markings.hpp"

#include <algorithm>
#include <set>

#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "support/word_list.hpp"

namespace kstat::dwarf {
namespace {

constexpr std::string_view specifiers =
    "class const enum explicit extern friend inline static struct template typename virtual volatile";
constexpr std::string_view built_in_words = "auto bool char double float int long short signed unsigned void";

std::string_view without_arguments(std::string_view name) { return name.substr(0, name.find('<')); }

// The words before `end` that are a type's or a macro's, back to the start of the declaration. A scope is no such word,
// nor is what stands in brackets, and `unsigned long` is one.
int words_before(const SourceTokens& tokens, std::size_t end) {
  int words = 0;
  int depth = 0;
  bool has_built_in = false;
  bool is_scope = false;
  for (std::size_t at = end; at-- > 0;) {
    const std::string& text = tokens[at].text;
    if (is_listed_in(text, "; { }") || (depth == 0 && text == ":")) break;
    depth += is_listed_in(text, "> ] )") ? 1 : is_listed_in(text, "< [ (") ? -1 : 0;
    if (depth != 0 || !(tokens[at].is_word() || text == "::")) continue;
    if (is_listed_in(text, built_in_words)) {
      has_built_in = true;
    } else if (text != "::" && !is_scope && !is_listed_in(text, specifiers)) {
      ++words;
    }
    // In `MARK ::Type` the word before the colons only looks like a scope.
    const std::string& before = tokens[at > 0 ? at - 1 : 0].text;
    is_scope = text == "::" && before.find("FUNCTION") == std::string::npos && !starts_with(before, "__");
  }
  return depth != 0 ? 2 : words + (has_built_in ? 1 : 0);
}

// The token that a heading has for a function of this name.
std::string_view name_token(std::string_view name) {
  take_prefix(name, "~");
  const bool is_operator =
      starts_with(name, "operator") && !SourceToken{std::string(name.substr(8)) + ' ', 0}.is_word();
  return is_operator ? "operator" : without_arguments(name);
}

// The places of the headings with this name from `first` to `end`, but not inside the braces after one.
std::vector<std::size_t> headings_in(const SourceTokens& tokens, std::size_t first, std::size_t end,
                                     std::string_view name, bool has_result) {
  std::vector<std::size_t> found;
  int depth = 0;
  for (std::size_t at = first; at < end && at + 1 < tokens.size(); ++at) {
    if (!found.empty()) depth += tokens[at].text == "{" ? 1 : tokens[at].text == "}" ? -1 : 0;
    const std::string& next = tokens[at + 1].text;
    // Before angle brackets, a constructor's name is that of its class.
    if (depth <= 0 && tokens[at].text == name && (name == "operator" || next == "(" || (next == "<" && has_result)))
      found.push_back(at);
  }
  return found;
}

// Namesakes cannot be told apart, so a mark on any of them counts.
Marking marking_at(const SourceTokens& tokens, const std::vector<std::size_t>& headings, bool has_result) {
  Marking marking = headings.empty() ? Marking::unknown : Marking::plain;
  const int unmarked = has_result ? 1 : 0;
  for (const std::size_t at : headings) {
    const int words = words_before(tokens, at);
    if (words != unmarked) marking = std::max(marking, words > unmarked ? Marking::marked : Marking::unknown);
  }
  return marking;
}

std::vector<std::size_t> headings_on(const SourceTokens& tokens, std::uint64_t line, std::string_view name,
                                     bool has_result) {
  return headings_in(tokens, first_token_from(tokens, line), first_token_from(tokens, line + 1), name_token(name),
                     has_result);
}

bool is_outside_class(const SourceTokens& tokens, std::uint64_t line, std::string_view name, bool has_result) {
  const std::vector<std::size_t> headings = headings_on(tokens, line, name, has_result);
  return std::any_of(headings.begin(), headings.end(),
                     [&](std::size_t at) { return at > 0 && tokens[at - 1].text == "::"; });
}

// Of the declarations in the class that begins on this line. What stands deeper in it is a call.
Marking marking_in_class(const SourceTokens& tokens, std::uint64_t line, std::string_view name, bool has_result) {
  std::vector<std::size_t> headings;
  int depth = 0;
  for (std::size_t at = first_token_from(tokens, line); line != 0 && at < tokens.size(); ++at) {
    if (tokens[at].text == "}" && --depth <= 0) break;
    depth += tokens[at].text == "{" ? 1 : 0;
    if (depth == 1 && !headings_in(tokens, at, at + 1, name_token(name), has_result).empty()) headings.push_back(at);
  }
  return marking_at(tokens, headings, has_result);
}

}  // namespace

Marking marking_in(const SourceTokens& tokens, std::uint64_t line, std::string_view name, bool has_result) {
  return marking_at(tokens, headings_on(tokens, line, name, has_result), has_result);
}

// A definition that lies apart from its declaration states only what differs.
std::vector<SourceLine> headings_of(const Die& function) {
  const Die declaration = function.reference(DW_AT_specification).value_or(function);
  std::vector<SourceLine> headings;
  for (const Die& entry : {function, declaration}) {
    const auto line = entry.has(DW_AT_decl_line) ? entry.number(DW_AT_decl_line) : declaration.number(DW_AT_decl_line);
    headings.push_back({(entry.has(DW_AT_decl_file) ? entry : declaration).file(), line});
  }
  return headings;
}

Marking marking_of(const Die& function, const std::optional<Die>& owner, SourceFiles& sources) {
  if (function.reference(DW_AT_specification).value_or(function).has(DW_AT_artificial)) return Marking::marked;
  const std::string_view name = function.name();
  const bool has_result = without_arguments(name) != without_arguments(owner ? owner->name() : "") &&
                          !starts_with(name, "~") && !starts_with(name, "operator ");
  Marking marking = Marking::plain;
  const std::vector<SourceLine> headings = headings_of(function);
  for (const auto& [file, line] : headings)
    marking = std::max(marking, marking_in(sources.tokens_of(file), line.value_or(0), name, has_result));
  // For a template's member, GCC gives the line of its definition twice. nvcc takes a mark in the class alone.
  const SourceLine& declared = headings.back();
  if (!owner || !is_outside_class(sources.tokens_of(declared.file), declared.line.value_or(0), name, has_result))
    return marking;
  const std::uint64_t line = owner->number(DW_AT_decl_line).value_or(0);
  return std::max(marking, marking_in_class(sources.tokens_of(owner->file()), line, name, has_result));
}

std::string plain_member_function(const Die& type, SourceFiles& sources) {
  const std::string_view owner = without_arguments(type.name());
  std::set<std::string_view> names;
  for (const Die entry : type) {
    const std::string_view name = entry.name();
    if (entry.tag() != DW_TAG_subprogram || without_arguments(name) == owner || starts_with(name, "~") ||
        name == "operator=")
      continue;
    if (marking_of(entry, type, sources) == Marking::plain) names.insert(name);
  }
  if (names.empty() || owner.empty()) return {};
  return std::string(owner) + "::" + std::string(names.size() == 1 ? *names.begin() : left_out);
}

}  // namespace kstat::dwarf
