#include "read/dwarf/die.hpp"

#include <filesystem>

namespace kstat::dwarf {

bool Die::is_class() const {
  const int kind = tag();
  return kind == DW_TAG_structure_type || kind == DW_TAG_class_type || kind == DW_TAG_union_type;
}

std::string_view Die::name() const {
  const char* const text = dwarf_diename(&die_);
  return text != nullptr ? text : "";
}

std::string_view Die::linkage_name() const {
  Dwarf_Attribute found;
  const char* const text = dwarf_formstring(dwarf_attr_integrate(&die_, DW_AT_linkage_name, &found));
  return text != nullptr ? text : name();
}

std::optional<std::uint64_t> Die::number(unsigned attribute) const {
  Dwarf_Attribute found;
  Dwarf_Word value = 0;
  return dwarf_formudata(dwarf_attr(&die_, attribute, &found), &value) == 0 ? std::optional(value) : std::nullopt;
}

std::optional<Die> Die::reference(unsigned attribute) const {
  Dwarf_Attribute found;
  Dwarf_Die target;
  if (dwarf_attr(&die_, attribute, &found) == nullptr) return std::nullopt;
  if (dwarf_formref_die(&found, &target) == nullptr) throw Damage(dwarf_errmsg(-1));
  return Die(target);
}

std::string_view Die::bytes(unsigned attribute) const {
  Dwarf_Attribute found;
  Dwarf_Block block;
  if (dwarf_formblock(dwarf_attr(&die_, attribute, &found), &block) != 0) return {};
  return {reinterpret_cast<const char*>(block.data), block.length};
}

std::optional<std::uint64_t> Die::operand(unsigned attribute, unsigned operation) const {
  Dwarf_Attribute found;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&die_, attribute, &found), &steps, &count) != 0 || count != 1) return std::nullopt;
  if (steps->atom == operation) return steps->number;
  if (operation != DW_OP_addr || (steps->atom != DW_OP_addrx && steps->atom != DW_OP_GNU_addr_index)) {
    return std::nullopt;
  }
  Dwarf_Attribute entry;
  Dwarf_Addr address = 0;
  if (dwarf_getlocation_attr(&found, steps, &entry) != 0 || dwarf_formaddr(&entry, &address) != 0) return std::nullopt;
  return address;
}

std::optional<Die> Die::type() const {
  const std::optional<Die> stated = reference(DW_AT_type);
  return stated && stated->has(DW_AT_signature) ? stated->reference(DW_AT_signature) : stated;
}

std::vector<std::pair<std::uint64_t, std::uint64_t>> Die::code_ranges() const {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&die_, next, &base, &start, &end)) > 0;)
    ranges.emplace_back(start, end);
  return ranges;
}

Die Die::unit() const {
  Dwarf_Die root;
  if (dwarf_diecu(&die_, &root, nullptr, nullptr) == nullptr) throw Damage(dwarf_errmsg(-1));
  return Die(root);
}

std::uint64_t Die::address_size() const {
  Dwarf_Die root;
  std::uint8_t size = 0;
  if (dwarf_diecu(&die_, &root, &size, nullptr) == nullptr || size == 0) throw Damage("a unit has no address size");
  return size;
}

SourceLine Die::line_at(std::uint64_t address) const {
  Dwarf_Line* const row = dwarf_getsrc_die(&die_, address);
  Dwarf_Files* files = nullptr;
  std::size_t index = 0;
  int line = 0;
  if (row == nullptr || dwarf_line_file(row, &files, &index) != 0 || dwarf_lineno(row, &line) != 0 || line <= 0)
    return {};
  return {file_named_by(index), static_cast<std::uint64_t>(line)};
}

std::vector<std::string> Die::source_files() const {
  Dwarf_Files* files = nullptr;
  std::size_t count = 0;
  std::vector<std::string> all;
  if (dwarf_getsrcfiles(&die_, &files, &count) != 0) return all;
  for (std::size_t i = 0; i < count; ++i) all.push_back(file_named_by(i));
  return all;
}

// dwarf_decl_file of elfutils 0.188 takes file 0 for none, but in DWARF 5 it is the unit's own.
std::string Die::file_named_by(std::optional<std::uint64_t> index) const {
  Dwarf_Files* files = nullptr;
  std::size_t count = 0;
  const Die root = unit();
  if (!index || dwarf_getsrcfiles(&root.die_, &files, &count) != 0) return {};
  const char* const name = dwarf_filesrc(files, *index, nullptr, nullptr);
  if (name == nullptr || std::string_view(name) == "???") return {};
  const char* const* folders = nullptr;
  const bool has_folder = dwarf_getsrcdirs(files, &folders, &count) == 0 && count > 0 && folders[0] != nullptr;
  const bool is_absolute = has_folder && folders[0][0] == '/';  // If not, libdw has put it before the name already.
  return (std::filesystem::path(is_absolute ? folders[0] : "") / name).lexically_normal();
}

}  // namespace kstat::dwarf
