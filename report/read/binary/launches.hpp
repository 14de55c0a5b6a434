#pragma once

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Gives each record in `contents` its device kernel, and adds the device kernels that have no record.
void add_launches(const ElfFile& elf, std::vector<FoundKernel> launches, Contents& contents);

}  // namespace kstat::binary
