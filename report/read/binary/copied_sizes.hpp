// The sizes of closures in constant and global memory, from the host code that copies them there.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct Copied {
  std::string name;  // From launch_name, as the host spells it.
  // One of these is its size. There are several if one function launches several kernels, and none if nothing says.
  std::set<std::uint64_t> sizes;
};

// One for each such kernel that the symbols name, in the order of their addresses. It reads x86-64 alone.
std::vector<Copied> copied_sizes(const ElfFile& elf);

}  // namespace kstat::binary
