// The kernels in the device code of each file that was compiled into a binary. Each image is decoded once, here.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "read/binary/contents.hpp"
#include "read/binary/debug_sizes.hpp"
#include "read/device/kernels.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct DeviceUnit {
  // Each has one entry for each architecture. PTX has one only where there is no machine code.
  std::vector<device::DeviceKernel> launches;  // Kokkos's.
  std::vector<device::DeviceKernel> foreign;
  std::set<Id> left_out;  // Where those are not wanted: the hashes of the names of the user's.
  DebugSizes described;
  std::optional<std::set<std::string>> access_faults;  // Unknown if it has only cubins.
  Id id = 0;  // Of its first image, if a kernel needs that to be told from another file's.
};

struct DeviceUnits {
  std::vector<DeviceUnit> all;
  bool are_whole = true;
};

// Without `has_launches` it passes over what only Kokkos's kernels need.
DeviceUnits device_units(const ElfFile& elf, const Input& input, bool has_launches);

}  // namespace kstat::binary
