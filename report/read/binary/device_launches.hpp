// The Kokkos kernels in a file's device code, one for each dispatch.
#pragma once

#include <vector>

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Each has its symbol, and the sizes that the device code, the host code or the debug info gives. Damage is added to
// `notices`.
std::vector<FoundKernel> device_launches(const ElfFile& elf, const Input& input, std::vector<std::string>& notices);

}  // namespace kstat::binary
