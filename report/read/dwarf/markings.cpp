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

}  // namespace

Marking marking_in(const SourceTokens& tokens, std::uint64_t line, std::string_view name, bool has_result) {
  const bool is_operator =
      starts_with(name, "operator") && !SourceToken{std::string(name.substr(8)) + ' ', 0}.is_word();
  take_prefix(name, "~");
  name = is_operator ? "operator" : without_arguments(name);
  // Namesakes on one line cannot be told apart, so a mark on any of them counts.
  std::optional<Marking> found;
  int depth = 0;
  for (std::size_t at = first_token_from(tokens, line); at + 1 < tokens.size() && tokens[at].line == line; ++at) {
    if (found) depth += tokens[at].text == "{" ? 1 : tokens[at].text == "}" ? -1 : 0;
    if (depth > 0 || tokens[at].text != name || !(is_operator || is_listed_in(tokens[at + 1].text, "( <"))) continue;
    if (!has_result && tokens[at + 1].text == "<") continue;  // It is the class, as a scope.
    const int words = words_before(tokens, at);
    const int unmarked = has_result ? 1 : 0;
    const Marking one = words == unmarked ? Marking::plain : words > unmarked ? Marking::marked : Marking::unknown;
    found = std::max(found.value_or(one), one);
  }
  return found.value_or(Marking::unknown);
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

Marking marking_of(const Die& function, std::string_view owner, SourceFiles& sources) {
  if (function.reference(DW_AT_specification).value_or(function).has(DW_AT_artificial)) return Marking::marked;
  const std::string_view name = function.name();
  const bool has_result =
      without_arguments(name) != without_arguments(owner) && !starts_with(name, "~") && !starts_with(name, "operator ");
  Marking marking = Marking::plain;
  for (const auto& [file, line] : headings_of(function))
    marking = std::max(marking, marking_in(sources.tokens_of(file), line.value_or(0), name, has_result));
  return marking;
}

std::string plain_member_function(const Die& type, SourceFiles& sources) {
  const std::string_view owner = without_arguments(type.name());
  std::set<std::string_view> names;
  for (const Die entry : type) {
    const std::string_view name = entry.name();
    if (entry.tag() != DW_TAG_subprogram || without_arguments(name) == owner || starts_with(name, "~") ||
        name == "operator=")
      continue;
    if (marking_of(entry, owner, sources) == Marking::plain) names.insert(name);
  }
  if (names.empty() || owner.empty()) return {};
  return std::string(owner) + "::" + std::string(names.size() == 1 ? *names.begin() : left_out);
}

}  // namespace kstat::dwarf
