#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kstat::binary {

struct Libraries {
  std::vector<std::string> found;    // Their paths.
  std::vector<std::string> missing;  // Their names.
};

// The shared libraries that the system's loader would load with an ELF file, directly or not. The file is not run.
Libraries libraries_of(const std::filesystem::path& file);

// Whether a file of this name, as `libcudart.so.12`, is part of a GPU's driver or toolkit. A machine with no GPU lacks
// those, and they hold no kernel of the user's.
bool is_gpu_vendors(std::string_view library);

}  // namespace kstat::binary
