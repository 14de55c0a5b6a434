// What an entry is declared in. DWARF links only parents to children.
#pragma once

#include <unordered_map>
#include <vector>

#include "read/dwarf/die.hpp"

namespace kstat::dwarf {

class Scopes {
 public:
  // From the outermost namespace, class or function to `entry` itself.
  std::vector<Die> path_to(const Die& entry) { return path_to(entry, 0); }

 private:
  std::vector<Die> path_to(const Die& entry, int depth);
  std::vector<Die> ancestors(const Die& entry);

  std::unordered_map<const void*, std::vector<Die>> children_;
};

}  // namespace kstat::dwarf
