// What code scanning needs to know of each line of a source file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::render {

// Columns count UTF-16 units from 1, and leave out the blanks around the line's text. The defaults are for a line that
// is blank or cannot be read.
struct MarkedLine {
  std::size_t start_column = 1;
  std::size_t end_column = 2;    // The one after the last character.
  std::string fingerprint = {};  // It stays the same when the line moves, or is indented differently.
};

// The fingerprints equal those of GitHub's upload-sarif action, which warns of each one that differs from its own.
std::vector<MarkedLine> marked_lines(std::string_view text);

}  // namespace kstat::render
