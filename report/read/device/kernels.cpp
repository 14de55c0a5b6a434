#include "read/device/kernels.hpp"

#include <elf.h>

#include "read/device/amd_code_object.hpp"
#include "read/device/amd_messages.hpp"
#include "read/device/cubin.hpp"
#include "read/device/ptx.hpp"
#include "read/device/ptx_messages.hpp"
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

std::string arch_of_code_object(const binary::ElfFile& elf) {
  return elf.machine == EM_CUDA ? arch_of_cubin(elf) : arch_of_amd_code_object(elf);
}

std::set<std::string> access_faults_in(std::string_view image) {
  // Every kind of View has these words in every Kokkos, and no other abort has them.
  constexpr std::string_view words = "attempt to access inaccessible";
  if (!binary::is_elf(image)) return ptx_functions_that_say(image, words);
  try {
    return amd_functions_that_say(binary::read_elf(image), words);
  } catch (const Error&) {
    return {};  // Such an image gives no kernels either.
  }
}

}  // namespace kstat::device
