// The source files that debug info names, as words and signs. Nothing is preprocessed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::dwarf {

// A directive is one token, such as `#if`, and a literal in quotes is `"`. Only `::` and `->` have two signs.
struct SourceToken {
  std::string text;
  std::uint64_t line;

  bool is_word() const;
  // A word in capitals, and longer than a template's parameter usually is.
  bool may_be_macro() const;
};
using SourceTokens = std::vector<SourceToken>;

SourceTokens tokens_in(std::string_view text);

// The place of the first token that is on this line or after it.
std::size_t first_token_from(const SourceTokens& tokens, std::uint64_t line);

class SourceFiles {
 public:
  // None if it cannot be read.
  const SourceTokens& tokens_of(const std::string& file);

 private:
  std::map<std::string, SourceTokens> files_;
};

}  // namespace kstat::dwarf
