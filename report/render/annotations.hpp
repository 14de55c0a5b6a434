// Messages on source lines, and GitHub Actions' way of writing them.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "render/marked_lines.hpp"

namespace kstat::render {

struct Annotation {
  std::string rule;
  std::string title;  // The rule in a few words. Not empty.
  std::string level;  // `error`, `warning` or `note`.
  std::string message;
  std::string help = {};
  std::string file = {};  // Relative to the repository if it lies there. Empty for a remark on the whole run.
  std::optional<std::uint64_t> line = std::nullopt;
  MarkedLine mark = {};  // Only for SARIF.
};

// Workflow commands, one to a line. `annotations` has the worst first, since GitHub keeps only ten of each level for a
// step. If a level has more, its tenth counts the others, and those follow as plain lines of the log.
void write_github(std::ostream& out, const std::vector<Annotation>& annotations);

}  // namespace kstat::render
