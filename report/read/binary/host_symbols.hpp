// What the host code's symbol table says of kernels. A stripped file says none of it.
#pragma once

#include <string_view>

#include "read/binary/contents.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// From the symbol that holds a record, whose name has the functor and the policy.
Linkage linkage_of_record(const Symbol& symbol);

// The source that a symbol of a file stands for, without its folder. nvcc does not keep its ending.
std::string compiled_file_name(std::string_view file);

// The C++ files that were compiled into it. None if nothing in it has to do with Kokkos.
std::vector<SourceFile> source_files_of(const ElfFile& elf);

// Whether it has a node of a Kokkos Graph that launches a kernel.
bool has_graph_nodes(const ElfFile& elf);

// The application's functors that host code dispatches, and of which `contents` has no record. It misses those whose
// dispatch was inlined whole.
std::vector<Id> unhooked_functors(const ElfFile& elf, const Contents& contents);

}  // namespace kstat::binary
