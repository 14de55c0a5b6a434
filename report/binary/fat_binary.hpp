// The containers in which nvcc and Clang embed device code in a host file. nvcc's has no public specification.
#pragma once

#include <functional>

#include "binary/elf_file.hpp"

namespace kstat::binary {

bool is_device_code(const Section& section);

// Calls `visit` with one image of each source file, uncompressed: an ELF file, or PTX. A file's images for other GPUs
// have the same kernels. It stops at whatever it does not understand.
void for_each_image(std::string_view section, const std::function<void(std::string_view image)>& visit);

}  // namespace kstat::binary
