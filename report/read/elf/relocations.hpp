// The relocations of a 64-bit ELF file.
#pragma once

#include <functional>

#include "read/elf/elf_file.hpp"

namespace kstat::binary {

struct Relocation {
  std::uint64_t offset = 0;  // An address in a linked file, and else from the start of the section that it changes.
  std::uint32_t type = 0;
  std::int64_t addend = 0;
  Symbol symbol;  // Its section is zero if another file defines it.
};

// None unless `table` is a section of relocations.
std::vector<Relocation> relocations_in(const ElfFile& elf, const Section& table,
                                       const std::function<bool(std::uint32_t type)>& is_wanted = {});

}  // namespace kstat::binary
