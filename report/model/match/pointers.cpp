#include "model/match/pointers.hpp"

#include <algorithm>

namespace kstat {
namespace {

// The members with none inside them, by their names and those of all around them.
std::map<std::string, const Member*> leaves_of(const Layout& layout) {
  std::map<std::string, const Member*> leaves;
  std::vector<std::string> paths{""};
  const std::vector<Member>& members = layout.members;
  for (std::size_t i = 0; i < members.size(); ++i) {
    paths.resize(members[i].depth + std::size_t{1});
    paths.push_back(paths.back() + (members[i].is_base ? "" : '.' + members[i].name));
    if (i + 1 == members.size() || members[i + 1].depth <= members[i].depth) leaves.emplace(paths.back(), &members[i]);
  }
  return leaves;
}

using Leaves = std::map<std::string, const Member*>;

// Gives the pointer its member's offset in `after`. Returns false if that loses a pointer that mattered.
bool move(Pointer& pointer, const Leaves& before, const Leaves& after) {
  constexpr std::uint64_t head_of_view = 16;
  const auto holds = [&](const auto& leaf) { return pointer.offset - leaf.second->offset < leaf.second->size; };
  const auto own = std::find_if(before.begin(), before.end(), holds);
  const auto partner = own != before.end() ? after.find(own->first) : after.end();
  const std::uint64_t inside = own != before.end() ? pointer.offset - own->second->offset : 0;
  // A View may have another size on a GPU, and still begins alike.
  if (partner != after.end() && (partner->second->size == own->second->size || inside < head_of_view)) {
    pointer.offset = partner->second->offset + inside;
    return true;
  }
  // Padding may hold any stale address, and the insides of a library's type are not looked at.
  const bool is_harmless = own == before.end() || partner != after.end() || pointer.kind == PointerKind::nowhere;
  pointer = {pointer.kernel, 0, PointerKind::nowhere, {}};
  return is_harmless;
}

}  // namespace

void move_pointers(Profile& profile, Id kernel, const Layout* from, const Layout* to) {
  for (auto& [id, run] : profile.runs) {
    const auto is_its = [&](const Pointer& pointer) { return pointer.kernel == kernel; };
    if (std::none_of(run.pointers.begin(), run.pointers.end(), is_its)) continue;
    const Leaves before = from != nullptr ? leaves_of(*from) : Leaves();
    const Leaves after = to != nullptr ? leaves_of(*to) : Leaves();
    bool is_whole = !before.empty() && !after.empty();
    for (Pointer& pointer : run.pointers) {
      if (is_its(pointer) && !move(pointer, before, after)) is_whole = false;
    }
    if (!is_whole)
      run.pointers.erase(std::remove_if(run.pointers.begin(), run.pointers.end(), is_its), run.pointers.end());
  }
}

}  // namespace kstat
