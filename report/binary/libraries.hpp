#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kstat::binary {

struct Libraries {
  std::vector<std::string> found;    // Their paths.
  std::vector<std::string> missing;  // Their names.
};

// The shared libraries that the system's loader would load with an ELF file, directly or not. The file is not run.
Libraries libraries_of(const std::filesystem::path& file);

}  // namespace kstat::binary
