// The sizes of unhooked kernels' closures, from the debug info of their launch functions.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "read/binary/contents.hpp"
#include "read/dwarf/closures.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct Described {
  std::string name;  // From launch_name.
  dwarf::ClosureType closure;
};

// nvcc describes a kernel on the host. They come in the order of their addresses.
std::vector<Described> host_debug_sizes(const ElfFile& elf, const Input& input);

// Clang describes it in the device code. Damage only leaves sizes out.
using DebugSizes = std::unordered_map<std::string, dwarf::ClosureType>;
DebugSizes device_debug_sizes(std::string_view image);

}  // namespace kstat::binary
