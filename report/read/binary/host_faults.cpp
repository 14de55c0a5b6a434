#include "read/binary/host_faults.hpp"

#include <elf.h>

#include <algorithm>

#include "read/binary/host_accesses.hpp"
#include "read/binary/host_calls.hpp"
#include "read/device/fat_binary.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/memory_file.hpp"
#include "support/file.hpp"
#include "support/npos.hpp"

namespace kstat::binary {

HostFaults::HostFaults(const ElfFile& elf, const Input& input) : elf_(elf), input_(input) {
  const Section* const names = elf.section(".strtab");
  const bool is_readable = elf.machine == EM_X86_64 && names != nullptr && search(names->bytes, "6Kokkos") != npos;
  const bool is_for_gpu = is_readable && std::any_of(elf.sections.begin(), elf.sections.end(), is_device_code);
  const auto read = [&elf, is_readable, is_for_gpu] {
    // A file of a GPU build need have no device code.
    const auto is_check = [](const Symbol& symbol) { return is_failed_view_check(symbol.name); };
    const bool is_wanted = is_for_gpu || (is_readable && std::any_of(elf.symbols.begin(), elf.symbols.end(), is_check));
    return is_wanted ? std::make_unique<CallGraph>(elf) : nullptr;
  };
  graph_ = std::async(std::launch::deferred | (is_for_gpu ? std::launch::async : std::launch::deferred), read);
}

void HostFaults::add_to(Contents& contents) && {
  for (FoundKernel& kernel : contents.kernels) {
    mark_signs_of_dropping(kernel);
    contents.has_unread_host_code = contents.has_unread_host_code || kernel.site.backend > Backend::host;
  }
  const std::unique_ptr<CallGraph> graph = graph_.get();
  if (!graph) return;
  const bool is_member = input_.file.empty() && elf_.section(".debug_info") != nullptr;
  const File copy = is_member ? in_memory_file(input_.bytes) : File();
  dwarf::Frames frames(copy ? path_of_descriptor(copy.descriptor()) : input_.file.string());
  if (frames.has_debug_info()) contents.has_unread_host_code = false;
  contents.host_accesses = host_accesses(*graph, frames, contents.kernels);
  add_host_calls(*graph, frames, contents.kernels);
}

}  // namespace kstat::binary
