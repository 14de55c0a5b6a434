#include "read/dwarf/source_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>

#include "classify/type_text.hpp"

namespace kstat::dwarf {
namespace {

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// The length up to and with the first `last` after `from` that no backslash hides. A line's end also ends it.
std::size_t length_to(std::string_view text, std::size_t from, char last) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (text[at] == last || text[at] == '\n') return at + 1;
    if (text[at] == '\\') at += text.substr(at + 1, 2) == "\r\n" ? 2U : 1U;
  }
  return text.size();
}

std::size_t word_length(std::string_view text) {
  const bool is_number = std::isdigit(static_cast<unsigned char>(text.front())) != 0;
  const auto ends_it = [&](char c) { return !is_in_word(c) && !(is_number && (c == '\'' || c == '.')); };
  return static_cast<std::size_t>(std::find_if(text.begin(), text.end(), ends_it) - text.begin());
}

struct Piece {
  std::size_t length;
  std::string token = {};  // Empty for a comment or a space.
};

Piece first_piece(std::string_view text) {
  const char first = text.front();
  if (starts_with(text, "//")) return {length_to(text, 2, '\n')};
  if (starts_with(text, "/*")) return {std::min(text.find("*/", 2), text.size() - 2) + 2};
  if (starts_with(text, "R\"(")) return {std::min(text.find(")\""), text.size() - 2) + 2, "\""};
  if (first == '"' || first == '\'') return {length_to(text, 1, first), "\""};
  if (first == '#') {
    const std::string_view name = text.substr(std::min(text.find_first_not_of("# \t"), text.size()));
    return {length_to(text, 1, '\n'), '#' + std::string(name.substr(0, name.empty() ? 0 : word_length(name)))};
  }
  if (static_cast<unsigned char>(first) <= ' ' || static_cast<unsigned char>(first) > '~') return {1};
  const bool is_pair = starts_with(text, "::") || starts_with(text, "->");
  const std::size_t length = is_in_word(first) ? word_length(text) : is_pair ? 2 : 1;
  return {length, std::string(text.substr(0, length))};
}

}  // namespace

bool SourceToken::is_word() const { return is_in_word(text.front()); }

bool SourceToken::may_be_macro() const {
  return text.size() > 2 && text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos;
}

SourceTokens tokens_in(std::string_view text) {
  SourceTokens tokens;
  for (std::uint64_t line = 1; !text.empty();) {
    Piece piece = first_piece(text);
    if (!piece.token.empty()) tokens.push_back({std::move(piece.token), line});
    const std::string_view taken = text.substr(0, piece.length);
    line += static_cast<std::uint64_t>(std::count(taken.begin(), taken.end(), '\n'));
    text.remove_prefix(taken.size());
  }
  return tokens;
}

std::size_t first_token_from(const SourceTokens& tokens, std::uint64_t line) {
  const auto is_before = [&](const SourceToken& token) { return token.line < line; };
  return static_cast<std::size_t>(std::partition_point(tokens.begin(), tokens.end(), is_before) - tokens.begin());
}

const SourceTokens& SourceFiles::tokens_of(const std::string& file) {
  constexpr std::uintmax_t largest_file = std::uintmax_t{16} << 20U;
  const auto [entry, is_new] = files_.try_emplace(file);
  if (!is_new) return entry->second;
  std::error_code error;  // Also for what is no regular file, which could keep a reader waiting.
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > largest_file) return entry->second;
  std::string text(size, '\0');
  std::ifstream(file, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size));
  return entry->second = tokens_in(text);
}

}  // namespace kstat::dwarf
