// The containers in which nvcc and Clang embed device code in a host file. nvcc's has no public specification.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "read/elf/elf_file.hpp"

namespace kstat::binary {

// Also true of the LLVM bitcode in an object from `hipcc -fgpu-rdc`, which has no images until it is linked.
bool is_device_code(const Section& section);

// The device code of one source file for one GPU, uncompressed: an ELF file, or PTX.
struct Image {
  std::string_view bytes;
  std::string arch;      // As `sm_90`, `gfx90a`, or for PTX `compute_90`.
  bool is_first = true;  // Among its source file's images, PTX last. All have the same kernels.
};

// One container for each source file, up to the first bytes that are not understood.
struct Containers {
  std::vector<std::string_view> all;
  bool are_whole = true;
};

Containers containers_of(const ElfFile& elf);

// Gives a source file's PTX before its cubins. Returns false if anything had to be passed over.
bool for_each_image(std::string_view section, const std::function<void(const Image&)>& visit);

}  // namespace kstat::binary
