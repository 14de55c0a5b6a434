// The sizes and alignments of types, and the data in a class. All of it throws Damage.
#pragma once

#include <unordered_map>
#include <vector>

#include "read/dwarf/definitions.hpp"

namespace kstat::dwarf {

// Without typedefs and qualifiers. Empty for void.
std::optional<Die> peeled(std::optional<Die> type);

// The number of elements in each dimension.
std::vector<std::uint64_t> extents(const Die& array);

bool is_lambda(const Die& type);

// Whether a class's child is a base, or a member that is not static.
bool is_data(const Die& entry);

// Of such a child, in its class. Empty for a virtual base, whose place depends on the whole object.
std::optional<std::uint64_t> offset_in_bits(const Die& entry);

struct TypeShape {
  // Each is empty where it depends on a class that is only declared.
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> align;
  bool is_empty = false;
  bool has_virtual_base = false;
};

class Types {
 public:
  explicit Types(Definitions& definitions) : definitions_(definitions) {}

  // The class that `type` stands for, with its members. Empty for any other type, or for one that is only declared.
  std::optional<Die> definition(const std::optional<Die>& type);
  TypeShape shape(const std::optional<Die>& type) { return shape(type, 0); }

 private:
  TypeShape shape(const std::optional<Die>& type, int depth);
  TypeShape measured(const Die& type, int depth);
  TypeShape of_array(const Die& array, int depth);
  TypeShape of_class(const Die& type, int depth);

  Definitions& definitions_;
  std::unordered_map<const void*, TypeShape> shapes_;
};

}  // namespace kstat::dwarf
