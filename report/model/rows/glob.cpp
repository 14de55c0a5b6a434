#include "model/rows/glob.hpp"

#include "classify/names.hpp"
#include "classify/type_text.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

// Not fnmatch: that reads the brackets of `View [x]` as a set, and its `?` depends on the locale.
bool glob_matches(std::string_view pattern, std::string_view text) {
  std::size_t after_star = npos;
  std::size_t star_end = 0;
  std::size_t p = 0;
  for (std::size_t t = 0; t < text.size();) {
    const bool more = p < pattern.size();
    const std::size_t plain = p + 1 < pattern.size() && pattern[p] == '\\' ? p + 1 : p;
    if (more && pattern[p] == '*') {
      after_star = ++p;
      star_end = t;
    } else if (more && pattern[p] == '?') {
      ++p;
      t += first_character(text.substr(t)).size;
    } else if (more && lower(pattern[plain]) == lower(text[t])) {
      p = plain + 1;
      ++t;
    } else if (after_star != npos) {
      p = after_star;
      t = star_end += first_character(text.substr(star_end)).size;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == npos;
}

std::vector<std::string> names_of(const KernelRow& row) {
  std::vector<std::string> names{row.name};
  if (!row.long_name.empty()) names.push_back(row.long_name);
  if (row.kernel->label && row.kernel->label != row.name) names.push_back(*row.kernel->label);
  names.push_back(display_name(*row.kernel, row.site));
  if (row.site == nullptr || row.site->functor_type.empty()) return names;

  const std::string& type = row.site->functor_type;
  names.insert(names.end(), {type, display_name({}, row.site)});
  const TypeName written = parse_type(without_wrappers(type));
  const TypeName fullest = parse_type(fullest_functor_type(*row.site));
  for (const TypeName* const functor : {&written, authored_functor(fullest).functor}) {
    const TypeName unqualified_functor{functor->components, {}};
    const std::string outline = canonical(unqualified_functor, {.arguments = false});
    names.push_back(outline.substr(0, outline.find("::lambda")));
  }
  const TypeName& authored = *authored_functor(written).functor;
  if (row.layout != nullptr && !row.layout->file.empty()) {
    names.emplace_back(without_folder(row.layout->file));
  } else if (authored.is_lambda() && !authored.components.back().file.empty()) {
    names.push_back(authored.components.back().file);
  }
  return names;
}

}  // namespace kstat
