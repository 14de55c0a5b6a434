#include "read/device/kernels.hpp"

#include <elf.h>

#include "read/device/amd_code_object.hpp"
#include "read/device/cubin.hpp"
#include "read/device/ptx.hpp"
#include "read/elf/elf_file.hpp"
#include "support/error.hpp"

namespace kstat::device {

std::vector<DeviceKernel> kernels_in(std::string_view image, std::string_view arch, const ReadRequest& request) {
  if (!binary::is_elf(image)) return kernels_in_ptx(image, arch, request);
  try {
    const binary::ElfFile elf = binary::read_elf(image);
    if (elf.machine == EM_CUDA) return kernels_in_cubin(elf, image, arch, request);
    if (elf.machine == EM_AMDGPU) return kernels_in_amd_code_object(elf, image, arch, request);
    return {};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace kstat::device
