#include "read/binary/host_faults.hpp"

#include <elf.h>

#include <algorithm>

#include "read/binary/host_accesses.hpp"
#include "read/binary/host_calls.hpp"
#include "read/device/fat_binary.hpp"
#include "read/elf/memory_file.hpp"
#include "support/file.hpp"

namespace kstat::binary {

void add_host_faults(const ElfFile& elf, const Input& input, Contents& contents) {
  bool has_signs = false;
  for (FoundKernel& kernel : contents.kernels) has_signs = mark_signs_of_dropping(kernel) || has_signs;
  const auto is_of_gpu_build = [](const FoundKernel& kernel) { return kernel.site.backend > Backend::host; };
  const bool has_gpu_kernels = std::any_of(contents.kernels.begin(), contents.kernels.end(), is_of_gpu_build);
  const bool has_checks = std::any_of(elf.symbols.begin(), elf.symbols.end(),
                                      [](const Symbol& symbol) { return is_failed_view_check(symbol.name); });
  const bool uses_kokkos_for_gpu =
      !contents.source_files.empty() && std::any_of(elf.sections.begin(), elf.sections.end(), is_device_code);
  if (!has_gpu_kernels && !has_checks && !uses_kokkos_for_gpu) return;
  contents.has_unread_host_code = has_gpu_kernels;
  if (elf.machine != EM_X86_64 || elf.is_stripped) return;

  const File copy = input.file.empty() && elf.section(".debug_info") != nullptr ? in_memory_file(input.bytes) : File();
  dwarf::Frames frames(copy ? path_of_descriptor(copy.descriptor()) : input.file.string());
  if (frames.has_debug_info()) contents.has_unread_host_code = false;
  if (!frames.has_debug_info() && !has_checks && !has_signs) return;
  CallGraph graph(elf);
  contents.host_accesses = host_accesses(graph, frames, contents.kernels);
  add_host_calls(graph, frames, contents.kernels);
}

}  // namespace kstat::binary
