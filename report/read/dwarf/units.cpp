#include "read/dwarf/units.hpp"

namespace kstat::dwarf {
namespace {

std::string split_file_name(Dwarf_Die& skeleton) {
  for (const unsigned attribute : {DW_AT_dwo_name, DW_AT_GNU_dwo_name}) {
    Dwarf_Attribute found;
    if (const char* const name = dwarf_formstring(dwarf_attr(&skeleton, attribute, &found))) return name;
  }
  return "a .dwo file";
}

}  // namespace

std::optional<Die> Units::next() {
  while (!is_done_) {
    if (deadline_ && std::chrono::steady_clock::now() > *deadline_) throw OutOfTime{};
    std::uint8_t kind = 0;
    Dwarf_Die root;
    Dwarf_Die split;
    const int status = dwarf_get_units(&info_, unit_, &unit_, nullptr, &kind, &root, &split);
    is_done_ = status != 0;
    if (status < 0) trouble_ = std::string("its debug info is damaged (") + dwarf_errmsg(-1) + ")";
    if (is_done_ || root.addr == nullptr) continue;
    if (kind != DW_UT_skeleton) return Die(root);
    if (split.addr != nullptr) return Die(split);
    trouble_ = "its debug info is split, and " + split_file_name(root) + " is missing or from another build";
  }
  return std::nullopt;
}

}  // namespace kstat::dwarf
