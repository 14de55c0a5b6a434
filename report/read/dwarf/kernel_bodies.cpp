#include "read/dwarf/kernel_bodies.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "support/text.hpp"
#include "support/word_list.hpp"

namespace kstat::dwarf {
namespace {

using TokenAt = SourceTokens::const_iterator;

// Just past the bracket that closes the one at `open`, or `end`.
TokenAt past_brackets(TokenAt open, TokenAt end) {
  for (int depth = 0; open != end; ++open) {
    depth += is_listed_in(open->text, "( [ {") ? 1 : is_listed_in(open->text, ") ] }") ? -1 : 0;
    if (depth == 0) return open + 1;
  }
  return end;
}

TokenAt find_token(TokenAt at, TokenAt end, std::string_view texts) {
  return std::find_if(at, end, [&](const SourceToken& token) { return is_listed_in(token.text, texts); });
}

// Where a lambda or a call operator begins, before the statement's end.
TokenAt find_kernel(TokenAt at, TokenAt end) {
  for (; at != end && at + 1 != end && at->text != ";"; ++at) {
    if (ends_with(at->text, "LAMBDA") || at->text == "operator" || (at->text == "[" && at[1].text == "=")) return at;
  }
  return end;
}

bool is_view(const Layout& layout, const std::string& name) {
  return std::any_of(layout.members.begin(), layout.members.end(), [&](const Member& member) {
    return member.name == name && starts_with(unqualified(member.type), "Kokkos::View<");
  });
}

bool has_call_with_arguments(TokenAt first, TokenAt end) {
  const auto call = std::adjacent_find(
      first, end, [](const SourceToken& a, const SourceToken& b) { return a.text == "(" && b.text != ")"; });
  return call != end;
}

// For the tokens of one statement, without its semicolon. A compiler may rightly drop `f(i) = f(i)` or `f(i) *= 1`,
// also where the value comes by way of a variable or a call.
KernelBody store_in(TokenAt body, TokenAt first, TokenAt end, const Layout& layout) {
  if (end - first < 2 || !is_view(layout, first->text) || !is_listed_in(first[1].text, "( [")) return KernelBody::other;
  const auto sign = past_brackets(first + 1, end);
  if (end - sign < 2) return KernelBody::other;
  if (sign->text == "=" && sign[1].text != "=") {
    const bool is_used_before = find_token(body, first, first->text) != first;
    return is_used_before || find_token(sign, end, first->text) != end ? KernelBody::writes : KernelBody::assigns;
  }
  if (!is_listed_in(sign->text, "+ - * /") || sign[1].text != "=") return KernelBody::other;
  return has_call_with_arguments(sign, end) ? KernelBody::updates : KernelBody::writes;
}

bool names_nan(const std::string& word) {
  const std::vector<std::string> parts = list_of(folded(word), '_');
  return word.find("NaN") != std::string::npos || word.find("Nan") != std::string::npos ||
         std::any_of(parts.begin(), parts.end(),
                     [](const std::string& part) { return is_listed_in(part, "nan nanf qnan snan"); });
}

// Only statements that always run count, and a name that the body uses before them may be a local variable's.
KernelBody stores_of(TokenAt first, TokenAt end, const Layout& layout) {
  KernelBody found = KernelBody::other;
  for (TokenAt start = first, at = first; at != end && at->text != "return";) {
    const auto next = past_brackets(at, end);
    if (find_token(at, next, "return goto") != next) break;
    // A statement that begins with a macro may return.
    if (at == start && at->may_be_macro() && next != end && next->text == "(") break;
    const auto declares = [&](const SourceToken& a, const SourceToken& b) {
      return b.text == start->text && (a.is_word() || is_listed_in(a.text, "> &"));
    };
    if (at->text == ";" && std::adjacent_find(first, start, declares) == start)
      found = std::max(found, store_in(first, start, at, layout));
    if (at->text == ";" || at->text == "{") start = next;
    at = next;
  }
  return found;
}

}  // namespace

void read_body(const SourceTokens& tokens, std::uint64_t line, Layout& layout) {
  const auto end = tokens.end();
  auto from = tokens.begin() + static_cast<std::ptrdiff_t>(first_token_from(tokens, line));
  // The line may begin with other statements.
  while (from != end && from->line == line && find_kernel(from, end) == end) ++from;
  const auto open = from != end && from->line == line ? find_token(find_kernel(from, end), end, "{ ;") : end;
  const auto after = past_brackets(open, end);
  if (open == end || open->text != "{" || after == end) return;
  for (auto rest = after; rest != end && (rest == after || rest->line == line); ++rest) {
    const auto another = find_kernel(rest, end);
    if (another != end && (another->line == line || (rest == after && after->text == ","))) return;
  }
  const auto mentions = [&](auto test) {
    return std::any_of(open, after, [&](const SourceToken& token) { return test(token.text); });
  };
  for (Member& member : layout.members) {
    if (member.is_for_host == true)
      member.is_for_host = mentions([&](const std::string& text) { return text == member.name; });
  }
  const auto differs = [](const std::string& text) {
    return starts_with(text, "#if") || starts_with(text, "KOKKOS_IF_ON");
  };
  layout.body = mentions(differs)     ? KernelBody::differs_on_host
                : mentions(names_nan) ? KernelBody::names_nan
                                      : stores_of(open + 1, after - 1, layout);
}

}  // namespace kstat::dwarf
