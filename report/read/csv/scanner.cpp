#include "read/csv/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "read/csv/text_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::input {
namespace {

namespace x3 = boost::spirit::x3;

// A spreadsheet's errors also begin with #, and their rows must not vanish.
bool is_comment(std::string_view line) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(0, error.size()) == error) return false;
  }
  return line.front() == '#';
}

template <class Texts>
x3::symbols<> any_of(const Texts& texts) {
  x3::symbols<> symbols;
  for (const std::string_view text : texts) symbols.add(std::string(text));
  return symbols;
}

}  // namespace

bool Scanner::find_row(bool is_above_header) {
  for (; !rest_.empty(); skip_line()) {
    const std::string_view line = trimmed(this_line());
    // A spreadsheet quotes a comment that has a separator in it, and may name the separator in a first line.
    if (is_above_header && (line.substr(0, 2) == "\"#" || folded(line.substr(0, 4)) == "sep=")) continue;
    if (line.find_first_not_of(",; \t") != npos && !is_comment(line)) break;
  }
  row_line_ = line_;
  return !rest_.empty();
}

Fields Scanner::take_row(char separator, std::size_t rest_column) {
  Fields fields;
  for (bool more = true; more; skip(1)) {
    // The functor-size tool quotes nothing, so in its rows a quote belongs to the name.
    const bool takes_rest = fields.size() == rest_column;
    fields.push_back(take_field(separator, takes_rest, !takes_rest || fields.empty() || fields.back().is_quoted));
    more = !rest_.empty() && rest_.front() == separator;
  }
  return fields;
}

void Scanner::fail(const std::string& cause) const { throw Error(fmt::format("{}:{}: {}", *file_, row_line_, cause)); }

void Scanner::skip(std::size_t count) {
  const std::string_view skipped = rest_.substr(0, count);
  line_ += static_cast<std::size_t>(std::count(skipped.begin(), skipped.end(), '\n'));
  rest_.remove_prefix(skipped.size());
}

// Boost.Tokenizer would drop the quotes of `"copy ""a"""`, and take the apostrophe of `f'` for a quote.
Field Scanner::take_field(char separator, bool takes_rest, bool takes_other_quotes) {
  static const x3::symbols<> space = any_of(spaces);
  static const x3::symbols<> quote = any_of(quotes);
  const auto next_cell = x3::lit(takes_rest ? '\n' : separator);
  const auto gap = x3::omit[*(space - next_cell)];
  const auto end = next_cell | '\n' | x3::eoi;
  const auto plain = *(x3::char_ - end);
  const auto in_double_quotes = '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"' >> gap;
  // Editors pair other quotes in many ways, and they are apostrophes too. So any quote that ends a cell closes one.
  const auto closing = quote >> gap >> &end;
  const auto in_other_quotes = [&](const std::string& opening) {
    const auto never_closed = x3::lit('\n') | x3::lit(opening) | (next_cell >> gap >> !closing >> quote);
    return x3::lit(opening) >> *(x3::char_ - closing - never_closed) >> closing;
  };

  std::string text;
  const auto take = [&](const auto& grammar) {
    text.clear();
    const char* next = rest_.data();
    if (!x3::parse(next, rest_.data() + rest_.size(), grammar, text)) return false;
    skip(static_cast<std::size_t>(next - rest_.data()));
    return true;
  };
  const bool follows_space = take(x3::omit[space - next_cell] >> gap >> x3::attr(std::string()));
  if (const std::string opening(leading_quote(rest_)); opening != "\"") {
    if (takes_other_quotes && !opening.empty() && take(in_other_quotes(opening)))
      return {.text = text, .is_quoted = true, .follows_space = follows_space};
    take(plain);
    return {.text = std::string(trimmed(text)), .is_quoted = false, .follows_space = follows_space};
  }
  if (!take(in_double_quotes)) fail("a quote is never closed");
  const std::string_view after = rest_.substr(0, rest_.find_first_of(std::string{separator, '\n'}));
  if (after.empty()) return {.text = text, .is_quoted = true, .follows_space = follows_space};
  fail(fmt::format(
      "text follows a closing quote ('{}'); separate cells with {}, as the header does, and write a quote inside "
      "quotes twice",
      printable(after), separator_name(separator)));
}

std::string_view separator_name(char separator) {
  return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "tabs";
}

}  // namespace kstat::input
