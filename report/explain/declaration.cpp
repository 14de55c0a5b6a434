#include "explain/declaration.hpp"

#include <algorithm>
#include <cctype>

#include "classify/lambdas.hpp"
#include "classify/type_text.hpp"
#include "model/names/arrays.hpp"
#include "support/npos.hpp"

namespace kstat {
namespace {

std::string erased(std::string text, std::string_view part) {
  for (std::size_t at = 0; !part.empty() && (at = text.find(part, at)) != npos;) text.erase(at, part.size());
  return text;
}

std::string without_unnamed_namespaces(std::string_view type) {
  std::string text(type);
  for (const char* scope : {"(anonymous namespace)::", "{anonymous}::", "<unnamed>::"}) text = erased(text, scope);
  return text;
}

bool has_made_up_name(std::string_view type) {
  constexpr std::string_view signs[] = {"<unnamed", "(unnamed", ")::"};
  return mentions_lambda(type) || is_nvcc_array_type(type) ||
         std::any_of(std::begin(signs), std::end(signs),
                     [&](std::string_view sign) { return type.find(sign) != npos; });
}

// Whether each qualified name in it starts with `std` or `Kokkos`. Any other scope may be a class or a function.
bool has_only_library_scopes(std::string_view type) {
  for (std::size_t end = 0; (end = type.find("::", end)) != npos; end += 2) {
    std::size_t start = end;
    while (start > 0 && (std::isalnum(static_cast<unsigned char>(type[start - 1])) != 0 || type[start - 1] == '_'))
      --start;
    const std::string_view scope = type.substr(start, end - start);
    const bool is_outermost = start == 0 || type[start - 1] != ':';
    if (is_outermost && scope != "std" && scope != "Kokkos") return false;
  }
  return true;
}

// Where a name goes in the parentheses of `void(*)(int)` or `int(&)[3]`; else npos.
std::size_t place_in_parentheses(std::string_view type) {
  for (std::size_t i = 0; i < type.size(); ++i) {
    if (type[i] == '(') return type.find(')', i);
    if (type[i] == '<' && (i = closing_bracket(type, i)) == npos) break;
  }
  return npos;
}

}  // namespace

std::string type_for_declaration(std::string_view type, std::string_view owner, std::string_view path, bool is_public) {
  std::string spelt = without_unnamed_namespaces(type);
  std::string owner_name = without_unnamed_namespaces(unqualified(owner));
  const std::size_t function_end = owner_name.rfind(")::");
  if (function_end != npos && !ends_with(owner_name, ">")) owner_name.erase(0, function_end + 3);
  const std::size_t scope_end = owner_name.rfind("::", owner_name.find('<'));
  const std::string owners_scope = scope_end == npos ? "" : owner_name.substr(0, scope_end + 2);
  if (!has_made_up_name(spelt) && has_only_library_scopes(erased(spelt, owners_scope))) return spelt;
  // The decltype of an array's element is a reference.
  if (!is_public || ends_with(path, "]") || has_made_up_name(owner_name)) return {};
  return "decltype(" + owner_name + "::" + std::string(path) + ')';
}

std::string declaration(std::string type, const std::string& name) {
  std::size_t place = starts_with(type, "decltype(") ? type.size() : place_in_parentheses(type);
  if (place == npos) place = ends_with(type, "]") ? element_type_of(type).size() : type.size();
  // The name of an array of pointers to functions comes before its extents.
  while (place != type.size() && type[place - 1] == ']') place = type.rfind('[', place - 1);
  return type.insert(place, ' ' + name);
}

}  // namespace kstat
