#include "read/csv/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

// A spreadsheet's errors also begin with #, and their rows must not vanish.
bool is_comment(std::string_view line) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(0, error.size()) == error) return false;
  }
  return line.front() == '#';
}

struct Quoted {
  std::string_view text;
  std::size_t end;
};

// A cell in single or curly quotes, at the start of `line`. Editors pair those in many ways, and they are apostrophes
// too, so the closing one is the first quote of any kind that ends a cell.
std::optional<Quoted> in_other_quotes(std::string_view line, char end) {
  const std::size_t start = leading_quote(line).size();
  if (start == 0) return std::nullopt;
  for (std::size_t from = start; from < line.size();) {
    const std::size_t to = std::min(line.find(end, from), line.size());
    const std::string_view part = trimmed(line.substr(from, to - from));
    const std::string_view quote = trailing_quote(part);
    // Where another cell in quotes begins, this one was never closed.
    if (from != start && part != quote && !leading_quote(part).empty()) break;
    if (!quote.empty()) {
      const auto closing = static_cast<std::size_t>(part.data() - line.data()) + part.size() - quote.size();
      const std::string_view text = line.substr(start, closing - start);
      // As `'a';'b'`, which is not one cell.
      if (text.find(line.substr(0, start)) != npos) break;
      return Quoted{text, to};
    }
    from = to + 1;
  }
  return std::nullopt;
}

}  // namespace

bool Scanner::find_row() {
  while (!rest_.empty()) {
    const std::string_view line = trimmed(this_line());
    // A spreadsheet quotes a comment that has a separator in it, and may name the separator in a first line.
    const bool is_preamble = separator_ == 0 && (line.substr(0, 2) == "\"#" || folded(line.substr(0, 4)) == "sep=");
    if (line.find_first_not_of(",; \t") != npos && !is_comment(line) && !is_preamble) break;
    skip_line();
  }
  row_line_ = line_;
  return !rest_.empty();
}

// The first comma or semicolon decides. A tab beside one of those is only space.
char Scanner::choose_separator() {
  const std::string_view line = this_line();
  const std::size_t first = line.find_first_of(",;");
  if (first != npos) return separator_ = line[first];
  return separator_ = trimmed(line).find('\t') != npos ? '\t' : ',';
}

Fields Scanner::take_row(std::size_t rest_column) {
  Fields fields;
  for (bool more = true; more; skip(1)) {
    // A tool that quotes nothing prints a name as it is, with any quotes that belong to it.
    const bool is_rest = fields.size() == rest_column;
    fields.push_back(take_field(is_rest ? '\n' : separator_, !is_rest || fields.empty() || fields.back().is_quoted));
    more = !rest_.empty() && rest_.front() == separator_;
  }
  return fields;
}

void Scanner::fail(const std::string& cause) const { throw Error(fmt::format("{}:{}: {}", *file_, row_line_, cause)); }

void Scanner::skip(std::size_t count) {
  const std::string_view skipped = rest_.substr(0, count);
  line_ += static_cast<std::size_t>(std::count(skipped.begin(), skipped.end(), '\n'));
  rest_.remove_prefix(skipped.size());
}

std::string_view Scanner::take_until(char end) {
  const std::string_view text = rest_.substr(0, rest_.find_first_of(std::string{end, '\n'}));
  rest_.remove_prefix(text.size());
  return trimmed(text);
}

Field Scanner::take_field(char end, bool takes_other_quotes) {
  const std::string_view start = rest_;
  const std::string_view plain = take_until(end);
  const bool follows_space = plain.data() != start.data();
  if (leading_quote(plain).empty()) return {std::string(plain), false, follows_space};

  const std::string_view from_quote = start.substr(static_cast<std::size_t>(plain.data() - start.data()));
  if (plain.front() == '"') {
    rest_ = from_quote.substr(1);
    return {take_double_quoted(), true, follows_space};
  }
  const auto quoted = in_other_quotes(from_quote.substr(0, from_quote.find('\n')), end);
  if (!quoted || !takes_other_quotes) return {std::string(plain), false, follows_space};
  rest_ = from_quote.substr(quoted->end);
  return {std::string(quoted->text), true, follows_space};
}

std::string Scanner::take_double_quoted() {
  std::string text;
  for (;; text += '"', skip(1)) {
    const std::size_t quote = rest_.find('"');
    if (quote == npos) fail("a quote is never closed");
    text += rest_.substr(0, quote);
    skip(quote + 1);
    if (rest_.substr(0, 1) != "\"") break;
  }
  const std::string_view after = take_until(separator_);
  if (after.empty()) return text;
  fail(fmt::format(
      "text follows a closing quote ('{}'); separate cells with {}, as the header does, and write a quote inside "
      "quotes twice",
      printable(after), separator_name(separator_)));
}

std::string separator_name(char separator) {
  switch (separator) {
    case ',':
      return "commas";
    case ';':
      return "semicolons";
    case '\t':
      return "tabs";
    case ' ':
      return "spaces";
    default:
      return fmt::format("'{}'", separator);
  }
}

}  // namespace kstat::input
