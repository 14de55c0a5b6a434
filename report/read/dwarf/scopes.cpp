#include "read/dwarf/scopes.hpp"

#include <algorithm>

namespace kstat::dwarf {

// A definition that lies apart from its declaration has that one's scope.
std::vector<Die> Scopes::path_to(const Die& entry, int depth) {
  if (depth > deepest) throw Damage("a declaration refers to itself");
  std::vector<Die> path = ancestors(entry);
  for (auto step = path.end(); step != path.begin();) {
    std::optional<Die> declaration = (--step)->reference(DW_AT_specification);
    if (!declaration && step->tag() == DW_TAG_subprogram) declaration = step->reference(DW_AT_abstract_origin);
    if (!declaration) continue;
    std::vector<Die> whole = path_to(*declaration, depth + 1);
    whole.pop_back();
    whole.insert(whole.end(), step, path.end());
    return whole;
  }
  return path;
}

// An entry lies after its parent, and before that parent's next sibling.
std::vector<Die> Scopes::ancestors(const Die& entry) {
  std::vector<Die> path;
  for (Die scope = entry.unit(); scope.key() != entry.key();) {
    const auto [cached, is_new] = children_.try_emplace(scope.key());
    std::vector<Die>& children = cached->second;
    if (is_new) {
      for (const Die child : scope) children.push_back(child);
    }
    const auto after = std::upper_bound(children.begin(), children.end(), entry,
                                        [](const Die& a, const Die& b) { return std::less()(a.key(), b.key()); });
    if (after == children.begin()) throw Damage("a reference leads to no entry");
    scope = path.emplace_back(*std::prev(after));
  }
  if (path.empty()) throw Damage("a reference leads to a whole unit");
  return path;
}

}  // namespace kstat::dwarf
