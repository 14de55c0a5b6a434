// What the class behind a pointer holds.
#pragma once

#include <string>
#include <unordered_map>

#include "read/dwarf/type_names.hpp"
#include "read/dwarf/types.hpp"

namespace kstat::dwarf {

class Pointees {
 public:
  Pointees(Types& types, TypeNames& names) : types_(types), names_(names) {}

  // For a pointer, or an array of them: the type of a host container that the object behind it is, or holds by value.
  // Empty if there is none, or if the debug info does not say.
  std::string host_container_behind(const std::optional<Die>& type);

 private:
  std::string host_container_in(const std::optional<Die>& type, int depth);

  Types& types_;
  TypeNames& names_;
  std::unordered_map<const void*, std::string> known_;  // By class.
};

}  // namespace kstat::dwarf
