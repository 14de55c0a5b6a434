// Messages on source lines, for code scanning and for pull requests.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace kstat::render {

struct Annotation {
  std::string rule;
  std::string level;  // `error`, `warning` or `note`.
  std::string message;
  std::string help;
  std::string file = {};  // Relative to the repository if it lies there. Empty for a remark on the whole run.
  std::optional<std::uint64_t> line = std::nullopt;
};

// SARIF 2.1.0. An annotation with no file becomes a notification, since code scanning refuses a result with no file.
void write_sarif(std::ostream& out, const std::string& version, const std::vector<Annotation>& annotations);

// GitHub Actions' workflow commands, one to a line.
void write_github(std::ostream& out, const std::vector<Annotation>& annotations);

}  // namespace kstat::render
