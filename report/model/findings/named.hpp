#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "render/units.hpp"

namespace kstat {

// As "2 files (a.cpp, b.cpp)".
template <class Names>
std::string named(const Names& names, std::string_view noun, std::string_view rest) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> shown(names.begin(), names.end());
  if (shown.size() > most_named) shown.resize(most_named), shown.emplace_back("…");
  return fmt::format("{}{} ({})", render::counted(names.size(), noun), rest, fmt::join(shown, ", "));
}

}  // namespace kstat
