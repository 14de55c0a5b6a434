#include "classify/host_containers.hpp"

#include <algorithm>
#include <array>

#include "classify/type_text.hpp"

namespace kstat {

bool is_host_container_type(std::string_view type) {
  constexpr std::array containers{
      "vector",   "string",       "basic_string",  "shared_ptr",    "weak_ptr",           "unique_ptr",
      "function", "map",          "multimap",      "set",           "multiset",           "deque",
      "list",     "forward_list", "unordered_map", "unordered_set", "unordered_multimap", "unordered_multiset",
      "valarray", "any"};
  type = unqualified(type);
  if (!take_prefix(type, "std::")) return false;
  for (const char* inner_namespace : {"__cxx11::", "__1::", "__debug::", "pmr::"}) take_prefix(type, inner_namespace);
  const std::string_view word = type.substr(0, type.find_first_of("<[ *&:"));
  type.remove_prefix(word.size());
  if (starts_with(type, "<")) type.remove_prefix(std::min(closing_bracket(type, 0), type.size() - 1) + 1);
  // Anything else after it makes a pointer, a reference or a nested type.
  return type.find_first_of("*&:") == std::string_view::npos &&
         std::find(containers.begin(), containers.end(), word) != containers.end();
}

}  // namespace kstat
