#include "read/binary/debug_sizes.hpp"

#include <elf.h>

#include <map>

#include "read/binary/launch_name.hpp"
#include "read/elf/bytes.hpp"
#include "read/elf/memory_file.hpp"
#include "support/error.hpp"

namespace kstat::binary {

std::vector<Described> host_debug_sizes(const ElfFile& elf, const Input& input) {
  if (input.file.empty() && elf.section(".debug_info") == nullptr) return {};
  std::map<std::uint64_t, std::string> names;
  for (const Symbol& symbol : elf.symbols) {
    std::optional<std::string> name = launch_name(symbol.name);
    if (name && symbol.section < elf.sections.size()) names.emplace(elf.place_of(symbol), std::move(*name));
  }
  std::vector<std::uint64_t> places;
  places.reserve(names.size());
  for (const auto& [place, name] : names) places.push_back(place);
  // elfutils applies an object's relocations only to a file.
  const File copy = input.file.empty() ? in_memory_file(input.bytes) : File();
  const std::filesystem::path path = copy ? path_of_descriptor(copy.descriptor()) : input.file.string();
  std::vector<Described> described;
  for (const auto& [place, closure] : dwarf::read_closures(path, places)) {
    described.push_back({std::move(names.at(place)), closure});
  }
  return described;
}

DebugSizes device_debug_sizes(std::string_view image) {
  DebugSizes sizes;
  if (!is_elf(image) || read_at<std::uint16_t>(image, offsetof(Elf64_Ehdr, e_machine)) != EM_AMDGPU) return sizes;
  try {
    for (Described& one : host_debug_sizes(read_elf(image), {image, {}})) sizes[std::move(one.name)] = one.closure;
  } catch (const Error&) {
    return sizes;
  }
  return sizes;
}

}  // namespace kstat::binary
