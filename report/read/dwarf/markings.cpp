#include "read/dwarf/markings.hpp"

#include <algorithm>
#include <set>

#include "classify/type_name.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat::dwarf {
namespace {

constexpr std::string_view specifiers =
    "class const enum explicit extern friend inline static struct template typename virtual volatile";
constexpr std::string_view built_in_words = "auto bool char double float int long short signed unsigned void";

std::string_view without_arguments(std::string_view name) { return name.substr(0, name.find('<')); }

// Whether `<…>::` begins here.
bool is_template_scope(const SourceTokens& tokens, std::size_t at) {
  if (tokens[at].text != "<") return false;
  for (int depth = 0; at + 1 < tokens.size() && tokens[at].text != ";"; ++at) {
    depth += tokens[at].text == "<" ? 1 : tokens[at].text == ">" ? -1 : 0;
    if (depth == 0) return tokens[at + 1].text == "::";
  }
  return false;
}

// The words before a function's name, back to the start of its declaration. A scope does not count, nor does what
// stands in brackets, and `unsigned long` is one word.
struct HeadingWords {
  int count = 0;
  bool may_be_macro = false;
  bool has_mark = false;
};

bool is_mark(const SourceToken& token) {
  const std::string& word = token.text;
  return word == "constexpr" || word == "__device__" ||
         (token.may_be_macro() && (word.find("FUNCTION") != npos || word.find("DEVICE") != npos));
}

HeadingWords words_before(const SourceTokens& tokens, std::size_t end) {
  HeadingWords words;
  int depth = 0;
  bool has_built_in = false;
  for (std::size_t at = end; at-- > 0;) {
    const std::string& text = tokens[at].text;
    const std::string& next = tokens[at + 1].text;
    if (is_listed_in(text, "; { } =") && (depth == 0 || text != "=")) break;
    if (depth == 0 && text == ":") break;
    depth += is_listed_in(text, "> ] )") ? 1 : is_listed_in(text, "< [ (") ? -1 : 0;
    if (depth != 0 || !tokens[at].is_word() || is_listed_in(text, specifiers)) continue;
    words.has_mark = words.has_mark || is_mark(tokens[at]);
    if (is_listed_in(text, built_in_words)) {
      has_built_in = true;
    } else if (next != "::" && !is_template_scope(tokens, at + 1)) {
      ++words.count;
      words.may_be_macro = words.may_be_macro || next == "(" || tokens[at].may_be_macro();
    }
  }
  words.count += has_built_in ? 1 : 0;
  words.may_be_macro = words.may_be_macro || depth != 0;
  return words;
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
  for (const std::size_t at : headings) {
    const HeadingWords words = words_before(tokens, at);
    if (words.has_mark) return Marking::marked;
    if (words.may_be_macro || words.count != (has_result ? 1 : 0)) marking = Marking::unknown;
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

// nvcc also takes a mark on an earlier declaration, of which the debug info says nothing.
bool has_marked_namesake(const Die& function, SourceFiles& sources) {
  const std::string_view name = name_token(function.name());
  if (name == "operator") return false;
  for (const std::string& file : function.unit().source_files()) {
    if (starts_with(without_folder(file), "Kokkos") || file.find("/include/c++/") != npos) continue;
    const SourceTokens& tokens = sources.tokens_of(file);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      if (tokens[at].text == name && tokens[at + 1].text == "(" && words_before(tokens, at).has_mark) return true;
    }
  }
  return false;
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
  if (!owner && marking == Marking::plain && has_marked_namesake(function, sources)) return Marking::marked;
  // For a template's member, GCC gives the line of its definition twice. nvcc takes a mark in the class alone.
  const SourceLine& declared = headings.back();
  if (!owner || !is_outside_class(sources.tokens_of(declared.file), declared.line.value_or(0), name, has_result))
    return marking;
  const std::uint64_t line = owner->number(DW_AT_decl_line).value_or(0);
  return std::max(marking, marking_in_class(sources.tokens_of(owner->file()), line, name, has_result));
}

HostFunctions host_functions_of(const Die& type, SourceFiles& sources) {
  const std::string_view owner = without_arguments(type.name());
  std::set<std::string_view> names;
  bool are_all = true;
  for (const Die entry : type) {
    const std::string_view name = entry.name();
    if (entry.tag() != DW_TAG_subprogram || without_arguments(name) == owner || starts_with(name, "~") ||
        name == "operator=")
      continue;
    const bool is_plain = marking_of(entry, type, sources) == Marking::plain;
    if (is_plain) names.insert(name);
    are_all = are_all && is_plain;
  }
  if (names.empty() || owner.empty()) return {};
  return {std::string(owner) + "::" + std::string(names.size() == 1 ? *names.begin() : left_out), are_all};
}

bool asks_for_side(const SourceTokens& tokens, std::uint64_t first_line, std::uint64_t last_line) {
  const auto has_any = [&](std::size_t at, std::initializer_list<const char*> parts) {
    const std::string word = folded(tokens[at].text);
    return std::any_of(parts.begin(), parts.end(), [&](const char* part) { return word.find(part) != npos; });
  };
  bool has_condition = false;
  bool has_trait = false;
  bool names_side = false;  // In this statement, so far.
  int depth_in_if = -1;
  const std::size_t end = first_token_from(tokens, last_line + 1);
  for (std::size_t at = first_token_from(tokens, first_line); at < end; ++at) {
    const std::string& text = tokens[at].text;
    if (is_listed_in(text, "if switch ; { }")) names_side = false;
    if (is_listed_in(text, "if switch")) depth_in_if = 0;
    has_condition = has_condition || depth_in_if == 0 || text == "?";
    has_trait = has_trait || has_any(at, {"accessib", "is_same"});
    const bool is_ghost = has_any(at, {"ghost"});
    names_side = names_side || (!is_ghost && has_any(at, {"host", "dev", "gpu", "cuda", "space"}));
    if (names_side && (depth_in_if > 0 || text == "?")) return true;
    if (depth_in_if >= 0 && text == "(") ++depth_in_if;
    if (depth_in_if > 0 && text == ")" && --depth_in_if == 0) depth_in_if = -1;
  }
  return has_condition && has_trait;
}

}  // namespace kstat::dwarf
