#include "read/dwarf/type_names.hpp"

#include "read/dwarf/types.hpp"

namespace kstat::dwarf {
namespace {

constexpr int most_steps = 1000;

std::string own_name(const Die& entry) {
  if (is_lambda(entry)) return "<lambda>";
  if (!entry.name().empty()) return std::string(entry.name());
  return entry.tag() == DW_TAG_namespace ? "(anonymous namespace)" : "<unnamed>";
}

// GCC and Clang spell these differently.
std::string_view plain_name(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"short int", "short"},         {"short unsigned int", "unsigned short"},
      {"long int", "long"},           {"long unsigned int", "unsigned long"},
      {"long long int", "long long"}, {"long long unsigned int", "unsigned long long"}};
  for (const auto& [from, to] : spellings) {
    if (name == from) return to;
  }
  return name;
}

std::string dimensions(const Die& array) {
  std::string text;
  for (const std::uint64_t count : extents(array)) text += '[' + std::to_string(count) + ']';
  return text;
}

std::string grouped(const std::string& inner) {
  return inner.empty() || inner[0] == '[' ? inner : '(' + inner.substr(inner[0] == ' ' ? 1 : 0) + ')';
}

}  // namespace

const std::string& TypeNames::of(const std::optional<Die>& type) {
  std::string& name = known_[type ? type->key() : nullptr];
  steps_ = 0;
  if (name.empty()) name = spelled(type, "");
  return name;
}

std::string TypeNames::spelled(const std::optional<Die>& type, const std::string& inner) {
  if (!type) return "void" + inner;
  if (++steps_ > most_steps) throw Damage("a type refers to itself");
  switch (type->tag()) {
    case DW_TAG_typedef: {
      const std::optional<Die> target = type->type();
      const bool names_it = target && (target->is_class() || target->tag() == DW_TAG_enumeration_type) &&
                            target->name().empty() && !is_lambda(*target);
      return names_it ? scoped(*type) + inner : spelled(target, inner);
    }
    case DW_TAG_const_type:
      return qualified_by("const", *type, inner);
    case DW_TAG_volatile_type:
      return qualified_by("volatile", *type, inner);
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
      return spelled(type->type(), inner);
    case DW_TAG_pointer_type:
      return spelled(type->type(), "*" + inner);
    case DW_TAG_reference_type:
      return spelled(type->type(), "&" + inner);
    case DW_TAG_rvalue_reference_type:
      return spelled(type->type(), "&&" + inner);
    case DW_TAG_ptr_to_member_type:
      return spelled(type->type(), ' ' + spelled(type->reference(DW_AT_containing_type), "::*") + inner);
    case DW_TAG_array_type:
      return spelled(type->type(), grouped(inner) + dimensions(*type));
    case DW_TAG_subroutine_type:
      return spelled(type->type(), grouped(inner) + parameters(*type));
    case DW_TAG_base_type:
    case DW_TAG_unspecified_type:
      return std::string(plain_name(type->name())) + inner;
    default:
      return scoped(*type) + inner;
  }
}

std::string TypeNames::qualified_by(const std::string& qualifier, const Die& type, const std::string& inner) {
  const std::optional<Die> target = peeled(type);
  const int tag = target ? target->tag() : 0;
  if (tag == DW_TAG_pointer_type || tag == DW_TAG_ptr_to_member_type) {
    return spelled(type.type(), ' ' + qualifier + inner);
  }
  // GCC qualifies both an array and its elements.
  const std::string text = spelled(type.type(), inner);
  return text.rfind(qualifier + ' ', 0) == 0 ? text : qualifier + ' ' + text;
}

std::string TypeNames::parameters(const Die& function) {
  std::string text;
  for (const Die entry : function) {
    if (entry.has(DW_AT_artificial)) continue;
    if (!text.empty()) text += ", ";
    text += entry.tag() == DW_TAG_formal_parameter ? spelled(entry.type(), "") : "...";
  }
  return '(' + text + ')';
}

std::string TypeNames::scoped(const Die& type) {
  std::string text;
  for (const Die& step : scopes_.path_to(type)) {
    if (step.tag() == DW_TAG_lexical_block) continue;
    text += (text.empty() ? "" : "::") + own_name(step.reference(DW_AT_signature).value_or(step));
  }
  return text;
}

}  // namespace kstat::dwarf
