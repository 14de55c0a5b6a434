#include "tool/modules.hpp"

#include <kstat/record.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <exception>

#include "support/hex.hpp"
#include "support/process.hpp"

namespace kstat::tool {
namespace {

// Calls `visit` until it returns true. No exception may cross the loader, which holds a lock meanwhile.
template <class Visit>
void for_each_module(Visit visit) {
  struct Walk {
    Visit& visit;
    std::exception_ptr failure;
  } walk{visit, nullptr};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* data) {
        Walk& state = *static_cast<Walk*>(data);
        try {
          return state.visit(*module) ? 1 : 0;
        } catch (...) {
          state.failure = std::current_exception();
          return 1;
        }
      },
      &walk);
  if (walk.failure) std::rethrow_exception(walk.failure);
}

bool is_mapped(const dl_phdr_info& module, std::uint64_t offset) {
  return std::any_of(module.dlpi_phdr, module.dlpi_phdr + module.dlpi_phnum, [&](const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
  });
}

// The content of the module's first note of this owner and type, or nothing.
std::string_view find_note(const dl_phdr_info& module, std::string_view owner, std::uint32_t type) {
  for (const auto* segment = module.dlpi_phdr; segment != module.dlpi_phdr + module.dlpi_phnum; ++segment) {
    if (segment->p_type != PT_NOTE || !is_mapped(module, segment->p_vaddr)) continue;
    const auto padded = [&](std::size_t size) {
      return segment->p_align == 8 ? (size + 7) / 8 * 8 : (size + 3) / 4 * 4;
    };
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    std::string_view notes(reinterpret_cast<const char*>(module.dlpi_addr + segment->p_vaddr), segment->p_memsz);
    for (ElfW(Nhdr) header; notes.size() >= sizeof(header);) {
      std::memcpy(&header, notes.data(), sizeof(header));
      const std::size_t content = padded(sizeof(header) + header.n_namesz);
      if (content + header.n_descsz > notes.size()) break;
      if (header.n_type == type && header.n_namesz == owner.size() + 1 &&
          notes.substr(sizeof(header), owner.size()) == owner) {
        return notes.substr(content, header.n_descsz);
      }
      notes.remove_prefix(std::min(notes.size(), padded(content + header.n_descsz)));
    }
  }
  return {};
}

// The loader gives the executable no name.
Module describe(const dl_phdr_info& module) {
  std::error_code ignored;
  const std::string name = module.dlpi_name != nullptr ? module.dlpi_name : "";
  return {name.empty() ? this_executable() : std::filesystem::absolute(name, ignored),
          hex(find_note(module, "GNU", NT_GNU_BUILD_ID))};
}

}  // namespace

std::optional<Location> locate(const void* address) {
  std::optional<Location> location;
  for_each_module([&](const dl_phdr_info& module) {
    const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(address) - module.dlpi_addr;
    if (is_mapped(module, offset)) location = Location{describe(module), offset};
    return location.has_value();
  });
  return location;
}

Module executable_module() {
  Module executable;
  for_each_module([&](const dl_phdr_info& module) {
    executable = describe(module);
    return true;
  });
  return executable;
}

std::optional<Version> unknown_kokkos_version() {
  std::optional<Version> version;
  for_each_module([&](const dl_phdr_info& module) {
    const std::string_view note = find_note(module, "kstat", KSTAT_NOTE_UNKNOWN_KOKKOS);
    if (note.size() == sizeof(Version)) std::memcpy(&version.emplace(), note.data(), sizeof(Version));
    return version.has_value();
  });
  return version;
}

}  // namespace kstat::tool
