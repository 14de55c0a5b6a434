// A cubin: NVIDIA's machine code, in an ELF file whose own sections have no public specification.
#pragma once

#include <vector>

#include "read/device/kernels.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::device {

std::string arch_of_cubin(const binary::ElfFile& elf);

std::vector<DeviceKernel> kernels_in_cubin(const binary::ElfFile& elf, std::string_view image, std::string_view arch,
                                           const ReadRequest& request);

}  // namespace kstat::device
