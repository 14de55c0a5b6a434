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
  std::string arch;       // As `sm_90`, `gfx90a`, or for PTX `compute_90`.
  bool is_first = true;   // Among its source file's images, PTX last. All have the same kernels.
  bool is_newest = true;  // Of that file's architectures, which is the one that is shown.
};

// One container for each source file, up to the first bytes that are not understood.
struct Containers {
  std::vector<std::string_view> all;
  bool are_whole = true;
};

Containers containers_of(const ElfFile& elf);

// Whether a file is a container, as from `nvcc -fatbin` or `hipcc --genco`.
bool is_container(std::string_view bytes);

// As `read_elf`. A container, a cubin or an AMD code object comes back as an object that holds only that device code.
ElfFile read_host_file(std::string_view bytes);
bool is_bare_device_code(const ElfFile& elf);

// PTX comes last.
bool is_newer_arch(std::string_view a, std::string_view b);

// The GPU in a name such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`.
std::string arch_in_target(std::string_view name);

// Whether an image is to be unpacked. It does not have its bytes yet.
using ImageFilter = std::function<bool(const Image&)>;

// Gives a source file's PTX before its cubins, and AMD's newest code first. Returns false if anything that was wanted
// had to be passed over.
bool for_each_image(std::string_view section, const std::function<void(const Image&)>& take,
                    const ImageFilter& is_wanted = {});

}  // namespace kstat::binary
