#pragma once

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Follows the calls of a GPU build's host code, for device Views that it indexes and for kernels that call it.
void add_host_faults(const ElfFile& elf, const Input& input, Contents& contents);

}  // namespace kstat::binary
