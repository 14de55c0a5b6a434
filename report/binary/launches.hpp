#pragma once

#include "binary/contents.hpp"
#include "binary/elf_file.hpp"

namespace kstat::binary {

// Adds the kernels of an unhooked CUDA or HIP build, from the names of their launch functions. No name tells which
// record is its own, so a file with records of GPU kernels gets only a notice if it has more kernels than those.
void add_launches(const ElfFile& elf, const Input& input, Contents& contents);

}  // namespace kstat::binary
