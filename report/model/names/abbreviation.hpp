// Shortens names that are too long to read in a table, where that leaves them different.
#pragma once

#include <string>
#include <vector>

namespace kstat {

struct LongName {
  std::string text;    // From `short_names`, with any work tag and helper after it.
  std::string family;  // Names of one family, such as a template's instantiations, are shortened alike.
};

// One for each name. Names that differ still do.
std::vector<std::string> abbreviated(const std::vector<LongName>& names);

}  // namespace kstat
