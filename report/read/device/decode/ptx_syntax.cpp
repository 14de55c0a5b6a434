#include "read/device/decode/ptx_syntax.hpp"

#include "classify/type_text.hpp"
#include "read/device/decode/text.hpp"
#include "support/npos.hpp"

namespace kstat::device {
namespace {

// Removes `(DECLARATION, …)` from the start of `text`, if it is there.
std::vector<std::string_view> take_names(std::string_view& text) {
  std::vector<std::string_view> names;
  text = stripped(text);
  if (!starts_with(text, "(")) return names;
  const std::size_t close = std::min(text.find(')'), text.size() - 1);
  split_operands(text.substr(1, close - 1), names);
  for (std::string_view& name : names) name = declared_name(name);
  text.remove_prefix(close + 1);
  return names;
}

}  // namespace

std::string_view declared_name(std::string_view declaration) {
  std::string_view name;
  for (std::string_view word; !(word = take_word(declaration)).empty();) name = word;
  return name.substr(0, name.find('['));
}

PtxFunction ptx_function(std::string_view text) {
  PtxFunction function;
  const std::size_t end = text.find_first_of("{;");
  if (end != npos && text[end] == '{') function.body = text.substr(end);
  std::string_view heading = text.substr(0, end);
  function.results = take_names(heading);
  std::string_view rest = heading;
  function.name = take_word(rest);
  function.name = function.name.substr(0, function.name.find('('));
  heading.remove_prefix(static_cast<std::size_t>(function.name.data() + function.name.size() - heading.data()));
  function.parameters = take_names(heading);
  return function;
}

std::size_t PtxStatements::length_of_next() const {
  if (is_ptx_location(rest_)) return rest_.find('\n');
  // A label ends in one colon. A modifier such as `.L2::128B` has two, and comes after a dot.
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] > ' ' && rest_[end] != '.' && rest_[end] != ':' && rest_[end] != ';') ++end;
  return end < rest_.size() && rest_[end] == ':' ? end + 1 : rest_.find(';', end);
}

std::string_view PtxStatements::next() {
  while (!has_ended_ && !rest_.empty()) {
    const char first = rest_.front();
    if (is_space(first) || first == ';') {
      rest_.remove_prefix(1);
    } else if (first == '{' || first == '}') {
      depth_ += first == '{' ? 1 : -1;
      has_ended_ = depth_ == 0;
      rest_.remove_prefix(1);
    } else if (first == '/' && starts_with(rest_, "/*")) {
      rest_.remove_prefix(std::min(rest_.find("*/"), rest_.size() - 2) + 2);
    } else if (first == '/') {
      take_line(rest_);
    } else {
      const std::string_view statement = rest_.substr(0, length_of_next());
      rest_.remove_prefix(statement.size());
      return statement;
    }
  }
  return {};
}

bool PtxStatements::was_whole() const {
  return has_ended_ && is_plain_text(body_.substr(0, body_.size() - rest_.size()));
}

}  // namespace kstat::device
