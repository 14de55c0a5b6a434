// Compilers describe many classes in one unit alone, and only declare them in the others.
#pragma once

#include <unordered_map>

#include "read/dwarf/scopes.hpp"
#include "read/dwarf/units.hpp"

namespace kstat::dwarf {

class Definitions {
 public:
  Definitions(Units units, Scopes& scopes) : units_(std::move(units)), scopes_(scopes) {}

  // Empty if no unit defines the class, or if its name could also be another's.
  std::optional<Die> of(const Die& declaration);

 private:
  void index(const Die& scope, std::uint64_t scope_hash, int depth);

  Units units_;
  Scopes& scopes_;
  std::unordered_map<std::uint64_t, Die> by_name_;  // Of the units so far, by a hash of the qualified name.
};

}  // namespace kstat::dwarf
