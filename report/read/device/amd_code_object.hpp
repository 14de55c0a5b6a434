// An AMD code object: an ELF file with a note, in MessagePack, that describes its kernels.
#pragma once

#include <vector>

#include "read/device/kernels.hpp"
#include "read/elf/elf_file.hpp"

namespace kstat::device {

std::string arch_of_amd_code_object(const binary::ElfFile& elf);

std::vector<DeviceKernel> kernels_in_amd_code_object(const binary::ElfFile& elf, std::string_view image,
                                                     std::string_view arch, const ReadRequest& request);

}  // namespace kstat::device
