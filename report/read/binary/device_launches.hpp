// The Kokkos kernels in a file's device code, one for each dispatch.
#pragma once

#include <vector>

#include "read/binary/contents.hpp"
#include "read/binary/device_entries.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct DeviceLaunches {
  // Each has its symbol, and the sizes that the device code, the host code or the debug info gives.
  std::vector<FoundKernel> kernels;
  ForeignCode foreign;
};

// Damage is added to `notices`.
DeviceLaunches device_launches(const ElfFile& elf, const Input& input, std::vector<std::string>& notices);

}  // namespace kstat::binary
