#include "read/elf/relocations.hpp"

#include <elf.h>

#include "read/elf/bytes.hpp"

namespace kstat::binary {

std::vector<Relocation> relocations_in(const ElfFile& elf, const Section& table,
                                       const std::function<bool(std::uint32_t type)>& is_wanted) {
  std::vector<Relocation> all;
  if (!table.has_relocations || table.link >= elf.sections.size()) return all;
  const Section& symbols = elf.sections[table.link];
  const std::string_view names = symbols.link < elf.sections.size() ? elf.sections[symbols.link].bytes : "";
  for (std::uint64_t at = 0; const auto entry = read_at<Elf64_Rela>(table.bytes, at); at += sizeof(Elf64_Rela)) {
    const auto type = static_cast<std::uint32_t>(ELF64_R_TYPE(entry->r_info));
    if (is_wanted && !is_wanted(type)) continue;
    const auto stored = read_at<Elf64_Sym>(symbols.bytes, ELF64_R_SYM(entry->r_info) * sizeof(Elf64_Sym));
    Relocation& relocation = all.emplace_back();
    relocation.offset = entry->r_offset;
    relocation.type = type;
    relocation.addend = entry->r_addend;
    if (!stored) continue;
    relocation.symbol.name = text_at(names, stored->st_name);
    relocation.symbol.value = stored->st_value;
    relocation.symbol.section = stored->st_shndx < SHN_LORESERVE ? stored->st_shndx : 0;
  }
  return all;
}

}  // namespace kstat::binary
