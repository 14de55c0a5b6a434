// CUDA and HIP kernels that Kokkos does not launch. Their arguments have a hard limit, and no other mechanism.
#pragma once

#include "read/binary/contents.hpp"
#include "read/binary/device_entries.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

void add_foreign_kernels(const ElfFile& elf, const Input& input, ForeignCode compiled, Contents& contents);

}  // namespace kstat::binary
