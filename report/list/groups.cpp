#include "list/groups.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace kstat {
namespace {

template <class Key, class G, class Compare>
std::vector<G> values_of(std::map<Key, G, Compare> groups) {
  std::vector<G> values;
  values.reserve(groups.size());
  for (auto& [key, group] : groups) values.push_back(std::move(group));
  return values;
}

// The regions of all runs, joined where their paths are equal. Node 0 is the outside of all regions.
class RegionForest {
 public:
  explicit RegionForest(const std::vector<KernelRow>& rows) {
    for (const KernelRow& row : rows) rows_[row.program][row.id] = &row;
  }

  void add(const Run& run) {
    std::vector<std::size_t> node_of;
    const auto node = [&](RegionIndex region) { return region == no_region ? 0 : node_of[region]; };
    for (const Region& region : run.regions) {
      node_of.push_back(child(node(region.parent), region));
      RegionGroup& group = nodes_[node_of.back()].group;
      group.own.add({region.entries, region.total_ns});
      group.left_open = group.left_open || region.left_open;
    }
    const auto& rows = rows_[run.program];
    for (const Count& count : run.counts) {
      const auto row = rows.find(count.kernel);
      if (row == rows.end()) continue;
      Node& place = nodes_[node(count.region)];
      place.group.add(*row->second, {count.launches, count.total_ns});
      place.seen.insert(row->second);
      place.group.kernels = place.seen.size();
    }
    for (const Operation& one : run.operations) nodes_[node(one.region)].group.operations[one.kind] += one.count;
    for (const OperationKind kind : operation_kinds) {
      if (!run.hears(kind)) unheard_.insert(kind);
    }
  }

  // With a stack of its own, since regions may nest deeper than calls can.
  std::vector<RegionGroup> flattened() && {
    add_nested();
    std::vector<RegionGroup> groups;
    groups.reserve(nodes_.size());  // Parents are held by address.
    std::vector<std::pair<std::size_t, const RegionGroup*>> pending;
    const auto push_children = [&](Node& parent, const RegionGroup* address) {
      std::sort(parent.children.begin(), parent.children.end(), [&](std::size_t a, std::size_t b) {
        const RegionGroup& x = nodes_[a].group;
        const RegionGroup& y = nodes_[b].group;
        return std::tie(y.kind, x.own.total_ns, y.name) < std::tie(x.kind, y.own.total_ns, x.name);
      });
      for (const std::size_t index : parent.children) pending.emplace_back(index, address);
    };
    push_children(nodes_.front(), nullptr);
    while (!pending.empty()) {
      const auto [index, parent] = pending.back();
      pending.pop_back();
      RegionGroup& group = groups.emplace_back(nodes_[index].group);
      group.parent = parent;
      group.depth = parent != nullptr ? parent->depth + 1 : 0;
      group.totals.add({0, std::nullopt});
      push_children(nodes_[index], &group);
    }
    if (nodes_.front().group.kernels != 0) groups.push_back(nodes_.front().group);
    return groups;
  }

 private:
  struct Node {
    RegionGroup group;
    std::vector<std::size_t> children;
    std::unordered_set<const KernelRow*> seen;
  };

  // A node comes after its parent. The outside of all regions has none nested in it.
  void add_nested() {
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      RegionGroup& group = nodes_[i].group;
      if (group.kind == RegionKind::section) continue;
      group.inclusive = group.totals;
      group.inclusive.add({0, std::nullopt});
      for (const OperationKind kind : {OperationKind::fence, OperationKind::copy, OperationKind::allocation})
        unheard_.count(kind) != 0 ? void(group.operations.erase(kind)) : void(group.operations[kind]);
      if (i == 0) break;
      for (const std::size_t index : nodes_[i].children) {
        group.inclusive.add(nodes_[index].group.inclusive);
        for (const auto& [kind, count] : nodes_[index].group.operations) group.operations[kind] += count;
      }
    }
  }

  std::size_t child(std::size_t parent, const Region& region) {
    const auto [entry, is_new] = index_.try_emplace({parent, region.kind, region.name}, nodes_.size());
    if (is_new) {
      nodes_[parent].children.push_back(nodes_.size());
      RegionGroup& group = nodes_.emplace_back().group;
      group.kind = region.kind;
      group.name = region.name;
    }
    return entry->second;
  }

  std::map<std::string_view, std::unordered_map<Id, const KernelRow*>> rows_;
  std::vector<Node> nodes_{1};
  std::set<OperationKind> unheard_;
  std::map<std::tuple<std::size_t, RegionKind, std::string_view>, std::size_t> index_;
};

}  // namespace

void Group::add(const KernelRow& row, const Totals& more) {
  ++kernels;
  totals.add(more);
  if (row.placement.is_affected()) {
    affected.add(more);
  } else if (row.placement.evidence != Evidence::none && more.launches) {
    affected.add({0, std::nullopt});
  }
}

std::optional<std::uint64_t> RegionGroup::count_of(OperationKind operation) const {
  const auto found = operations.find(operation);
  return found != operations.end() ? std::optional(found->second) : std::nullopt;
}

std::string RegionGroup::path() const {
  constexpr std::size_t most_names = 32;
  std::vector<std::string_view> names;
  for (const RegionGroup* group = this; group != nullptr && names.size() < most_names; group = group->parent)
    names.push_back(group->name);
  std::string text = depth < most_names ? "" : "[" + std::to_string(depth + 1 - most_names) + " more] / ";
  text += names.back();
  for (auto next = names.rbegin() + 1; next != names.rend(); ++next) text.append(" / ").append(*next);
  return text;
}

std::vector<SizeGroup> by_size(const std::vector<KernelRow>& rows) {
  std::map<std::optional<std::uint64_t>, SizeGroup, std::greater<>> groups;
  for (const KernelRow& row : rows) {
    const std::optional<std::uint64_t> size = row.site != nullptr ? row.site->functor_size : std::nullopt;
    SizeGroup& group = groups[size];
    group.functor_size = size;
    group.add(row, row.totals);
  }
  return values_of(std::move(groups));
}

std::vector<MechanismGroup> by_mechanism(const std::vector<KernelRow>& rows) {
  std::map<std::tuple<bool, Mechanism, Evidence>, MechanismGroup> groups;
  for (const KernelRow& row : rows) {
    const Placement& placement = row.placement;
    MechanismGroup& group = groups[{placement.evidence == Evidence::none, placement.mechanism, placement.evidence}];
    group.mechanism = placement.mechanism;
    group.evidence = placement.evidence;
    group.add(row, row.totals);
  }
  return values_of(std::move(groups));
}

std::vector<RegionGroup> by_region(const Profile& profile, const std::vector<KernelRow>& rows) {
  RegionForest forest(rows);
  for (const auto& [id, run] : profile.runs) {
    if (!run.is_scan()) forest.add(run);
  }
  return std::move(forest).flattened();
}

}  // namespace kstat
