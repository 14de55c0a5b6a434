// What tuning headers left in a binary, and what came of their rules.
#pragma once

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Call it once `contents` has its kernels. It also marks the tuned kernels that have no record to say so.
void add_tunings(const ElfFile& elf, Contents& contents);

// Adds to the notes of a run or a scan. `tunings` is of one linked file, or of objects that may be linked together.
void note_tunings(const Tunings& tunings, Run& run);

}  // namespace kstat::binary
