#include "read/dwarf/types.hpp"

#include <algorithm>

namespace kstat::dwarf {
namespace {

bool is_alias(int tag) {
  return tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
         tag == DW_TAG_restrict_type || tag == DW_TAG_atomic_type;
}

// The largest power of two that divides all numbers whose bits are in `bits`.
std::uint64_t lowest_bit(std::uint64_t bits) { return bits == 0 ? 1 : bits & (0 - bits); }

}  // namespace

std::optional<Die> peeled(std::optional<Die> type) {
  for (int depth = 0; type && is_alias(type->tag()); ++depth) {
    if (depth > deepest) throw Damage("a type refers to itself");
    type = type->type();
  }
  return type;
}

std::vector<std::uint64_t> extents(const Die& array) {
  std::vector<std::uint64_t> counts;
  for (const Die range : array) {
    const std::optional<std::uint64_t> last = range.number(DW_AT_upper_bound);
    counts.push_back(range.number(DW_AT_count).value_or(last ? *last + 1 : 0));
  }
  return counts;
}

// No attribute marks one. Clang makes it a `class` without a name. GCC makes it a `struct` whose special members are
// named `<lambda>`, or which has nothing but captures, each with two underscores before its name.
bool is_lambda(const Die& type) {
  if (!type.is_class()) return false;
  if (!type.name().empty()) return type.name().rfind("<lambda", 0) == 0;
  if (type.tag() != DW_TAG_structure_type) return type.tag() == DW_TAG_class_type;
  bool has_capture = false;
  for (const Die entry : type) {
    if (entry.name().find("<lambda") <= 1) return true;
    if (!is_data(entry)) continue;
    if (entry.name().rfind("__", 0) != 0 || !entry.has(DW_AT_decl_line)) return false;
    has_capture = true;
  }
  return has_capture && type.has(DW_AT_decl_line) && !type.has(DW_AT_linkage_name);
}

bool is_data(const Die& entry) {
  return entry.tag() == DW_TAG_inheritance || (entry.tag() == DW_TAG_member && !entry.has(DW_AT_declaration));
}

std::optional<std::uint64_t> offset_in_bits(const Die& entry) {
  if (entry.number(DW_AT_virtuality).value_or(DW_VIRTUALITY_none) != DW_VIRTUALITY_none) return std::nullopt;
  if (const std::optional<std::uint64_t> bits = entry.number(DW_AT_data_bit_offset)) return bits;
  std::optional<std::uint64_t> bytes = entry.number(DW_AT_data_member_location);
  if (!bytes) bytes = entry.operand(DW_AT_data_member_location, DW_OP_plus_uconst);
  const std::uint64_t start = bytes.value_or(0) * 8;
  // The older form counts from the highest bit of a storage unit, which on a little-endian machine is its last.
  const std::optional<std::uint64_t> from_top = entry.number(DW_AT_bit_offset);
  if (!from_top) return start;
  return start + entry.number(DW_AT_byte_size).value_or(0) * 8 - *from_top - entry.number(DW_AT_bit_size).value_or(0);
}

std::optional<Die> Types::definition(const std::optional<Die>& type) {
  const std::optional<Die> target = peeled(type);
  if (!target || !target->is_class()) return std::nullopt;
  return target->has(DW_AT_declaration) ? definitions_.of(*target) : target;
}

TypeShape Types::shape(const std::optional<Die>& type, int depth) {
  if (!type || depth > deepest) throw Damage("a member's type is missing, or holds itself");
  if (const auto known = shapes_.find(type->key()); known != shapes_.end()) return known->second;
  TypeShape found = measured(*type, depth + 1);
  if (const std::optional<std::uint64_t> stated = type->number(DW_AT_alignment)) found.align = lowest_bit(*stated);
  return shapes_[type->key()] = found;
}

TypeShape Types::measured(const Die& type, int depth) {
  const int tag = type.tag();
  if (is_alias(tag)) return shape(type.type(), depth);
  if (tag == DW_TAG_array_type) return of_array(type, depth);
  if (type.is_class()) {
    const std::optional<Die> defined = definition(type);
    if (!defined) return {type.number(DW_AT_byte_size), std::nullopt};
    return defined->key() == type.key() ? of_class(type, depth) : shape(defined, depth);
  }
  if (tag == DW_TAG_enumeration_type && type.has(DW_AT_type)) return shape(type.type(), depth);
  const std::uint64_t pointer = type.address_size();
  if (tag == DW_TAG_ptr_to_member_type) {
    const std::optional<Die> member = peeled(type.type());
    return {member && member->tag() == DW_TAG_subroutine_type ? 2 * pointer : pointer, pointer};
  }
  const std::uint64_t size = type.number(DW_AT_byte_size).value_or(pointer);
  return {size, lowest_bit(type.number(DW_AT_encoding) == DW_ATE_complex_float ? size / 2 : size)};
}

TypeShape Types::of_array(const Die& array, int depth) {
  const TypeShape element = shape(array.type(), depth);
  if (!element.size) return {};
  std::uint64_t size = *element.size;
  for (const std::uint64_t count : extents(array)) size *= count;
  size = array.number(DW_AT_byte_size).value_or(size);
  return {size, array.has(DW_AT_GNU_vector) ? lowest_bit(size) : element.align};
}

// DWARF does not say that a class is packed, but its size or a member's place may show it.
TypeShape Types::of_class(const Die& type, int depth) {
  TypeShape whole{type.number(DW_AT_byte_size), 1, true};
  std::uint64_t most = lowest_bit(whole.size.value_or(0));
  for (const Die entry : type) {
    if (!is_data(entry)) continue;
    TypeShape part = shape(entry.type(), depth);
    if (const std::optional<std::uint64_t> stated = entry.number(DW_AT_alignment)) part.align = lowest_bit(*stated);
    const bool is_base = entry.tag() == DW_TAG_inheritance;
    const std::optional<std::uint64_t> bits = offset_in_bits(entry);
    whole.is_empty = whole.is_empty && is_base && part.is_empty && bits;
    whole.has_virtual_base = whole.has_virtual_base || !bits || (is_base && part.has_virtual_base);
    whole.align = whole.align && part.align ? std::max(whole.align, part.align) : std::nullopt;
    if (bits && !entry.has(DW_AT_bit_size) && *bits / 8 % part.align.value_or(1) != 0) {
      most = std::min(most, lowest_bit(*bits / 8));
    }
  }
  if (whole.align) whole.align = std::min(*whole.align, most);
  return whole;
}

}  // namespace kstat::dwarf
