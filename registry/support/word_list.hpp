#pragma once

#include <algorithm>
#include <string_view>

namespace kstat {

// `list` has one space between its words.
inline bool is_listed_in(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view first = list.substr(0, list.find(' '));
    if (first == word) return true;
    list.remove_prefix(std::min(first.size() + 1, list.size()));
  }
  return false;
}

}  // namespace kstat
