#include "read/binary/contents.hpp"

#include <kstat/record.h>

#include <algorithm>

#include "read/binary/device_launches.hpp"
#include "read/binary/foreign_kernels.hpp"
#include "read/binary/host_faults.hpp"
#include "read/binary/host_symbols.hpp"
#include "read/binary/launches.hpp"
#include "read/binary/records.hpp"
#include "read/binary/tunings.hpp"
#include "read/device/fat_binary.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::binary {

Contents read_contents(const Input& input) {
  const ElfFile elf = read_host_file(input.bytes);
  Contents contents;
  contents.is_linked = elf.is_linked;
  contents.build_id = elf.build_id();
  contents.unknown_kokkos = read_at<Version>(elf.note("kstat", KSTAT_NOTE_UNKNOWN_KOKKOS).value_or(""), 0);
  contents.is_dynamic = elf.is_dynamic;
  contents.has_device_code = std::any_of(elf.sections.begin(), elf.sections.end(), is_device_code);
  contents.source_files = source_files_of(elf);
  HostFaults host_faults(elf, input);
  add_records(elf, input, contents);
  DeviceLaunches device = device_launches(elf, input, contents.notices);
  add_launches(elf, std::move(device.kernels), contents);
  std::move(host_faults).add_to(contents);
  add_tunings(elf, contents);
  contents.unhooked_functors = unhooked_functors(elf, contents);
  add_foreign_kernels(elf, input, std::move(device.foreign), contents);
  if (elf.section(".gnu.lto_.opts") != nullptr && contents.kernels.empty()) {
    contents.notices.emplace_back("holds no code until it is linked with -flto; scan what is linked from it");
  }
  return contents;
}

}  // namespace kstat::binary
