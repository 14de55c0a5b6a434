#include "read/elf/memory_file.hpp"

#include <sys/mman.h>

#include <cerrno>

#include "support/error.hpp"

namespace kstat::binary {

File in_memory_file(std::string_view bytes) {
  File file(memfd_create("kstat", MFD_CLOEXEC));
  for (ssize_t written = 0; !bytes.empty(); bytes.remove_prefix(static_cast<std::size_t>(written))) {
    written = write(file.descriptor(), bytes.data(), bytes.size());
    if (written <= 0) throw_system_error("cannot copy it", errno);
  }
  return file;
}

}  // namespace kstat::binary
