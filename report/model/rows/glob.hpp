// A budget's patterns: `*` is any text and `?` any one character, in any letter case. `\` makes the next one plain.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

bool glob_matches(std::string_view pattern, std::string_view text);

// The names that a pattern is tried on: the label, the functor's name in short and in full, the function around a
// lambda, and the source file if it is known.
std::vector<std::string> names_of(const KernelRow& row);

}  // namespace kstat
