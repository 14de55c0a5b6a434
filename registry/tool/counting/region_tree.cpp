#include "tool/counting/region_tree.hpp"

#include <algorithm>

#include "profile/ids.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

RegionNode* RegionTree::child(std::string_view name) {
  const auto parent = reinterpret_cast<std::uintptr_t>(current_);
  if (const auto found = children_.find({parent, name}); found != children_.end()) return found->second;
  if (nodes_.size() >= limits::regions || name_bytes_ + name.size() > limits::label_bytes) return nullptr;
  RegionNode& node = nodes_.emplace_back();
  node.parent = current_;
  node.name = name;
  node.depth = current_ != nullptr ? current_->depth + 1 : 0;
  if (node.depth < limits::followed_depth) {
    node.history = new (histories_.allocate(sizeof(EntryHistory), alignof(EntryHistory))) EntryHistory;
  } else {
    node.innermost_followed = current_->innermost_followed;
  }
  name_bytes_ += name.size();
  children_.try_emplace({parent, node.name}, &node);
  list_.add(node);
  return &node;
}

void RegionTree::push(std::string_view name, Ticks now) {
  // Skipped until it has a node, so that its pop still matches if there is no memory for one.
  RegionNode* const node = skipped_depth_++ == 0 ? child(name) : nullptr;
  if (node == nullptr) {
    past_limit_.add(1);
    return;
  }
  skipped_depth_ = 0;
  node->entries.add(1);
  node->open_since.set(now);
  if (node->history != nullptr) node->history->enter(activity_);
  current_ = node;
}

void RegionTree::pop(Ticks now) noexcept {
  if (skipped_depth_ > 0) {
    --skipped_depth_;
  } else if (current_ == nullptr) {
    unmatched_pops_.add(1);
  } else {
    // Closed first, so that a snapshot in between cannot count this time twice.
    const Ticks since = current_->open_since.get();
    current_->open_since.set(0);
    current_->ticks.add(between(since, now));
    if (current_->history != nullptr) current_->history->leave(activity_, between(since, now), credit_);
    current_ = current_->parent;
  }
}

void RegionTree::enrol(Tally& tally, OperationKind kind, const RegionNode* region, Ticks now) {
  tally.kind = kind;
  tally.key = Hasher().add(++tallies_).id();
  tally.first = now;
  for (region = region != nullptr ? region->innermost_followed : nullptr; region != nullptr; region = region->parent) {
    EntryHistory& history = *region->history;
    if (!history.is_whole()) continue;
    if (followed_++ < limits::followed_counters) {
      history.follow(tally, histories_);
    } else {
      history.give_up();
    }
  }
}

bool RegionTree::is_inside(const std::vector<std::string>& names) const noexcept {
  for (const RegionNode* node = current_; node != nullptr; node = node->parent) {
    if (std::find(names.begin(), names.end(), node->name) != names.end()) return true;
  }
  return false;
}

void RegionTree::close_all(Ticks now) noexcept {
  skipped_depth_ = 0;
  while (current_ != nullptr) {
    current_->left_open.set(true);
    pop(now);
  }
}

}  // namespace kstat::tool
