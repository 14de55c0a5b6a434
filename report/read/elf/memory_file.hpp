// Bytes as a file, for a library or a program that takes nothing else.
#pragma once

#include <string>
#include <string_view>

#include "support/file.hpp"

namespace kstat::binary {

// Throws an Error with the cause alone.
File in_memory_file(std::string_view bytes);

inline std::string path_of_descriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace kstat::binary
