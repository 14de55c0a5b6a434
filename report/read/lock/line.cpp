#include "read/lock/line.hpp"

#include "support/error.hpp"
#include "support/npos.hpp"

namespace kstat::lock {
namespace {

constexpr std::string_view blanks = " \t";

std::string as_word(std::string_view text) {
  if (!text.empty() && text.find_first_of(" \t\"=") == npos) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// In quotes, "" stands for one quote. Empty if the last quote is missing.
std::optional<std::string> take_word(std::string_view& text, std::string_view ends) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return std::string(taken);
  };
  if (text.substr(0, 1) != "\"") return take(text.find_first_of(ends));
  std::string word;
  while (text.substr(0, 1) == "\"") {
    const std::size_t end = text.find('"', 1);
    if (end == npos) return std::nullopt;
    word += take(end);
    text.remove_prefix(1);
  }
  return word.substr(1);
}

}  // namespace

void LineWriter::word(std::string_view text) { text_ += ' ' + as_word(text); }

void LineWriter::add(std::string_view key, std::string_view value) {
  text_ += fmt::format(" {}={}", key, as_word(value));
}

LineReader::LineReader(std::string_view text, std::string place) : place_(std::move(place)) {
  const auto next = [&](std::string_view ends) {
    std::optional<std::string> word = take_word(text, ends);
    if (!word) fail("a quote is not closed");
    return std::move(*word);
  };
  for (std::size_t start = 0; (start = text.find_first_not_of(blanks)) != npos;) {
    text.remove_prefix(start);
    std::string word = next(" \t=");
    if (text.substr(0, 1) == "=") {
      text.remove_prefix(1);
      fields_.emplace(std::move(word), next(blanks));
    } else {
      words_.push_back(std::move(word));
    }
  }
  std::reverse(words_.begin(), words_.end());
}

std::string LineReader::word() {
  if (words_.empty()) fail("a word is missing");
  std::string next = std::move(words_.back());
  words_.pop_back();
  return next;
}

void LineReader::flag(std::string_view key, bool& is_set) {
  const auto found = std::find(words_.begin(), words_.end(), key);
  is_set = found != words_.end();
  if (is_set) words_.erase(found);
}

std::vector<std::string> LineReader::take(std::string_view key) {
  std::vector<std::string> values;
  const auto [first, last] = fields_.equal_range(key);
  for (auto field = first; field != last; ++field) values.push_back(std::move(field->second));
  fields_.erase(first, last);
  return values;
}

void LineReader::finish() const {
  if (words_.empty() && fields_.empty()) return;
  fail(fmt::format("'{}' means nothing here", (words_.empty() ? fields_.begin()->first : words_.back()).substr(0, 40)));
}

void LineReader::fail(const std::string& cause) const {
  throw Error(place_ + ": " + cause +
              "; take the file from version control, or write it anew with kstat check --accept");
}

}  // namespace kstat::lock
