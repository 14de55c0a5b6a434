// The text of the source lines that a binary or a database names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "profile/source_line.hpp"

namespace kstat {

// Reads each file once. An input may name any path, so only a regular file of source code is read.
class SourceTexts {
 public:
  // Without outer white space. Empty if the file cannot be read, or has no such line.
  std::optional<std::string> at(const SourceLine& source);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace kstat
