// Finds the message of one of Kokkos's aborts in AMD's machine code. It needs no disassembler.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "read/elf/elf_file.hpp"

namespace kstat::device {

// The functions and kernels that take the address of a message with these words, have the words in their
// instructions' constants, or take the address of a function that does.
std::set<std::string> amd_functions_that_say(const binary::ElfFile& elf, std::string_view words);

}  // namespace kstat::device
