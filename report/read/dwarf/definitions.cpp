#include "read/dwarf/definitions.hpp"

#include <algorithm>
#include <array>

#include "classify/lambdas.hpp"
#include "profile/ids.hpp"

namespace kstat::dwarf {
namespace {

std::uint64_t name_hash(std::uint64_t scope_hash, std::string_view name) {
  return Hasher().add(scope_hash).add(std::hash<std::string_view>()(name)).id();
}

bool is_unique_name(std::string_view name) {
  constexpr std::array marks{"(anonymous ", "{anonymous}", "<unnamed", "(unnamed ", ")::"};
  return !name.empty() && (!mentions_lambda(name) || mentions_nvcc_wrapper(name)) &&
         std::none_of(marks.begin(), marks.end(), [&](const char* mark) { return name.find(mark) != name.npos; });
}

}  // namespace

std::optional<Die> Definitions::of(const Die& declaration) {
  std::uint64_t hash = 0;
  for (const Die& step : scopes_.path_to(declaration)) {
    if ((!step.is_class() && step.tag() != DW_TAG_namespace) || !is_unique_name(step.name())) return std::nullopt;
    hash = name_hash(hash, step.name());
  }
  while (by_name_.count(hash) == 0) {
    const std::optional<Die> unit = units_.next();
    if (!unit) return std::nullopt;
    try {
      index(*unit, 0, 0);
    } catch (const Damage&) {
      continue;  // Another unit may define it too.
    }
  }
  return by_name_.at(hash);
}

void Definitions::index(const Die& scope, std::uint64_t scope_hash, int depth) {
  if (depth > deepest) return;
  for (const Die entry : scope) {
    const bool is_class = entry.is_class();
    if ((!is_class && entry.tag() != DW_TAG_namespace) || entry.name().empty()) continue;
    std::uint64_t hash = name_hash(scope_hash, entry.name());
    if (entry.has(DW_AT_specification)) {
      hash = 0;
      for (const Die& step : scopes_.path_to(entry)) hash = name_hash(hash, step.name());
    }
    if (is_class && !entry.has(DW_AT_declaration)) by_name_.try_emplace(hash, entry);
    index(entry, hash, depth + 1);
  }
}

}  // namespace kstat::dwarf
