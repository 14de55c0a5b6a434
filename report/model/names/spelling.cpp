#include "model/names/spelling.hpp"

#include <algorithm>

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

constexpr int deepest_wrapper = 8;

std::size_t end_of_digits(std::string_view text, std::size_t from) {
  return std::min(text.find_first_not_of("0123456789", from), text.size());
}

// Each `take_` reads one form at the start of `text`, and returns its length, or zero if it is not there.
class Speller {
 public:
  void read(std::string_view text, int depth = 0) {
    while (!text.empty()) {
      std::size_t taken = 0;
      if (text.front() == '(') taken = take_place(text);
      if (text.front() == '#') taken = take_number(text);
      if (text.front() == '_' && depth < deepest_wrapper) taken = take_wrapper(text, depth);
      if (taken == 0) result_.stable += text[taken++];
      text.remove_prefix(taken);
    }
  }

  Spelling result() && { return std::move(result_); }

 private:
  // Clang's `(lambda at FILE:LINE:COLUMN)`. A path may hold any bracket, so its end is found by the numbers.
  std::size_t take_place(std::string_view text) {
    if (!starts_with(text, "(lambda at ") && !starts_with(text, "(unnamed ")) return 0;
    const std::size_t at = text.find(" at ");
    for (std::size_t line = text.find(':', at); line != npos; line = text.find(':', line + 1)) {
      const std::size_t column = end_of_digits(text, line + 1);
      const std::size_t end = end_of_digits(text, column + 1);
      if (column == line + 1 || text.substr(column, 1) != ":" || text.substr(end, 1) != ")") continue;
      result_.file = text.substr(at + 4, line - at - 4);
      result_.number = leading_number(text.substr(line + 1));
      result_.column = leading_number(text.substr(column + 1));
      result_.stable.append(text.substr(0, at + 4)).append(without_folder(result_.file)) += ')';
      return end + 1;
    }
    return 0;
  }

  // A demangler's `{lambda(int)#2}`.
  std::size_t take_number(std::string_view text) {
    result_.number = leading_number(text.substr(1));
    return end_of_digits(text, 1);
  }

  // nvcc's `__nv_hdl_wrapper_t<…, __nv_dl_tag<SIGNATURE, FUNCTION, NUMBER>, CALL, CAPTURES…>`.
  std::size_t take_wrapper(std::string_view text, int depth) {
    if (!starts_with(text, "__nv_hdl_wrapper_t<") && !starts_with(text, "__nv_dl_wrapper_t<")) return 0;
    const std::size_t end = closing_bracket(text, text.find('<'));
    if (end == npos) return 0;
    for (const auto argument : split_template(text.substr(0, end + 1)).value_or(TemplateText{}).arguments) {
      const std::optional<TemplateText> tag = split_template(argument);
      if (!tag || !ends_with(tag->name, "_tag") || tag->arguments.size() < 3) continue;
      read(tag->arguments[1], depth + 1);
      result_.stable += "::{lambda(";
      read(tag->arguments[0], depth + 1);
      result_.stable += ")}";
      result_.number = leading_number(tag->arguments.back());
      return end + 1;
    }
    return 0;
  }

  Spelling result_;
};

}  // namespace

Spelling spelling_of(std::string_view type) {
  Speller speller;
  speller.read(without_file_scopes(type));
  return std::move(speller).result();
}

std::string outline_of(std::string_view type) {
  const std::string name = short_type(type);
  std::string outline;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const std::size_t close = name[i] == '<' ? closing_bracket(name, i) : npos;
    const bool starts_number = name[i] == '#' || (name[i] == ':' && end_of_digits(name, i + 1) > i + 1);
    if (close != npos) {
      i = close;
    } else if (starts_number) {
      i = end_of_digits(name, i + 1) - 1;
    } else {
      outline += name[i];
    }
  }
  return outline;
}

std::string plain_name(std::string_view symbol) {
  if (starts_with(symbol, "__nv_static_")) symbol.remove_prefix(std::min(symbol.find("__Z") + 1, symbol.size()));
  return std::string(symbol.substr(0, symbol.find('.')));
}

std::string without_file_scopes(std::string_view name) {
  std::string kept;
  for (std::size_t at = 0, end = 0; (at = name.find("_INTERNAL_")) != npos && (end = name.find("::", at)) != npos;) {
    const bool is_whole_name = at == 0 || std::string_view("<(& ").find(name[at - 1]) != npos;
    kept += name.substr(0, is_whole_name ? at : end + 2);
    name.remove_prefix(end + 2);
  }
  return kept.append(name);
}

// As `_INTERNAL_dfff8076_7_flux_cu_6840010b`.
std::string_view file_in_scope(std::string_view symbol) {
  for (const std::string_view scope : {"_INTERNAL_", "_GLOBAL__N__"}) {
    const std::size_t at = symbol.find(scope);
    const std::size_t hash_end = at != npos ? symbol.find('_', at + scope.size()) : npos;
    if (hash_end == npos) continue;
    const std::size_t start = std::min(end_of_digits(symbol, hash_end + 1) + 1, symbol.size());
    return symbol.substr(start, leading_number(symbol.substr(hash_end + 1)));
  }
  return {};
}

std::string_view without_folder(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace kstat
