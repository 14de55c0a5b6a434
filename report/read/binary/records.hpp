#pragma once

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Finds the hook's records by their magic number, so it needs no symbols. In a linked file each gets the site ID that
// libkstat.so gives it in a run.
void add_records(const ElfFile& elf, const Input& input, Contents& contents);

}  // namespace kstat::binary
