#include "read/device/access_faults.hpp"

#include "read/device/amd_messages.hpp"
#include "read/device/ptx_messages.hpp"
#include "read/elf/elf_file.hpp"
#include "support/error.hpp"

namespace kstat::device {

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
