#include "read/dwarf/pointees.hpp"

#include "classify/host_containers.hpp"
#include "classify/type_text.hpp"

namespace kstat::dwarf {
namespace {

std::optional<Die> innermost_element(std::optional<Die> type) {
  type = peeled(type);
  for (int depth = 0; type && type->tag() == DW_TAG_array_type && depth < deepest; ++depth) type = peeled(type->type());
  return type;
}

// The container then has its contents wherever that allocator puts them, which may be managed memory.
bool has_own_allocator(const std::string& name) {
  const std::optional<TemplateText> text = split_template(name);
  const bool is_sequence = text && (ends_with(text->name, "::vector") || ends_with(text->name, "::deque"));
  return is_sequence && text->arguments.size() == 2 && !starts_with(text->arguments[1], "std::allocator<");
}

}  // namespace

std::string Pointees::host_container_behind(const std::optional<Die>& type) {
  const std::optional<Die> pointer = innermost_element(type);
  if (!pointer || pointer->tag() != DW_TAG_pointer_type) return {};
  try {
    return host_container_in(pointer->type(), 0);
  } catch (const Damage&) {
    return {};  // The functor's own members are still good.
  }
}

std::string Pointees::host_container_in(const std::optional<Die>& type, int depth) {
  const std::optional<Die> target = innermost_element(type);
  if (!target || !target->is_class() || depth > deepest) return {};
  const auto [entry, is_new] = known_.try_emplace(target->key());
  std::string& found = entry->second;
  if (!is_new) return found;
  const std::string& name = names_.of(target);
  if (is_host_container_type(name)) return found = has_own_allocator(name) ? "" : name;
  // Kokkos makes its own classes work on a device, whatever they hold.
  const std::optional<Die> definition = starts_with(name, "Kokkos::") ? std::nullopt : types_.definition(target);
  if (!definition) return {};
  for (const Die member : *definition) {
    if (is_data(member) && found.empty()) found = host_container_in(member.type(), depth + 1);
  }
  return found;
}

}  // namespace kstat::dwarf
