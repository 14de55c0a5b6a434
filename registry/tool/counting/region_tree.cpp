#include "tool/counting/region_tree.hpp"

#include <algorithm>

#include "profile/ids.hpp"
#include "tool/counting/make_in.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {
namespace {

template <class Test>
bool any_around(const RegionNode* node, Test test) noexcept {
  while (node != nullptr && !test(*node)) node = node->parent;
  return node != nullptr;
}

bool counts_others(const RegionNode& node) { return node.history != nullptr && node.history->counts_others(); }

}  // namespace

RegionNode* RegionTree::child(std::string_view name, Ticks now) {
  const auto parent = reinterpret_cast<std::uintptr_t>(current_);
  if (const auto found = children_.find({parent, name}); found != children_.end()) return found->second;
  if (nodes_.size() >= limits::regions || name_bytes_ + name.size() > limits::label_bytes) return nullptr;
  RegionNode& node = nodes_.emplace_back();
  node.parent = current_;
  node.name = name;
  node.path = Hasher().add(current_ != nullptr ? current_->path : 0).add(name).id();
  node.first_opened = now;
  node.depth = current_ != nullptr ? current_->depth + 1 : 0;
  if (node.depth < limits::followed_depth) {
    node.history = make_in<EntryHistory>(budget_.memory);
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
  RegionNode* const node = skipped_depth_++ == 0 ? child(name, now) : nullptr;
  if (node == nullptr) {
    past_limit_.add(1);
    return;
  }
  skipped_depth_ = 0;
  node->entries.add(1);
  node->open_since.set(now);
  if (others_.exist()) catch_up(*node);
  if (node->history != nullptr) node->history->enter(own_.activity);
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
    current_->last_closed.set(now);
    if (others_.exist()) {
      catch_up(*current_);
      if (counts_others(*current_))
        current_->history->pay_for_others(between(since, now), others_.allowance().at_depth[current_->depth].reads);
    }
    if (current_->history != nullptr) current_->history->leave(own_.activity, between(since, now), budget_);
    current_ = current_->parent;
  }
}

// Before `edge` opens or closes, this adds what other threads have done since the last call to each open region.
void RegionTree::catch_up(const RegionNode& edge) noexcept {
  if (!counts_others(edge)) return;
  const auto for_each_open = [&](auto visit) {
    for (const RegionNode* node = current_ != nullptr ? current_->innermost_followed : nullptr; node != nullptr;
         node = node->parent) {
      if (counts_others(*node)) visit(*node);
    }
  };
  try {
    const OtherThreads::News& news = others_.news();
    edge.history->charge(news.reads);
    for_each_open([&](const RegionNode& node) {
      node.history->add_of_others(news.timed, news.unwanted);
      std::uint64_t events = 0;
      for (auto next = news.increases.begin(); next != news.increases.end() && counts_others(node); ++next) {
        lend(node, *next);
        events += next->count;
      }
      node.history->earn(events, others_.sharers());
      edge.history->charge(news.increases.size());
    });
  } catch (const std::bad_alloc&) {
    edge.history->give_up_on_others();
    for_each_open([](const RegionNode& node) { node.history->give_up_on_others(); });
  }
}

// Work inside another thread's own entry of the region belongs to that entry alone.
void RegionTree::lend(const RegionNode& region, const OtherThreads::Increase& increase) {
  const ListedTally& source = *increase.source;
  const Id key = Hasher().add(region.path).add(source.identity).id();
  auto found = of_others_.find(key);
  if (found == of_others_.end()) {
    if (--others_.allowance().at_depth[region.depth].pairs < 0) return region.history->give_up_on_others();
    Tally* tally = nullptr;
    if (!any_around(source.region, [&](const RegionNode& theirs) { return theirs.name == region.name; })) {
      tally = make_in<Tally>(budget_.memory);
      tally->kind = source.tally->kind;
      tally->key = source.identity;
      region.history->follow(*tally, *source.tally, budget_);
    }
    found = of_others_.emplace(key, tally).first;
  }
  if (found->second != nullptr) region.history->count_of_others(*found->second, increase.count, increase.amount);
}

void RegionTree::enrol(Tally& tally, OperationKind kind, Id identity, const RegionNode* region, Ticks now) {
  tally.kind = kind;
  tally.key = Hasher().add(++tallies_).id();
  tally.first = now;
  auto* const listed = make_in<ListedTally>(budget_.memory);
  *listed = {.tally = &tally,
             .region = region,
             .identity = Hasher().add(identity).add(region != nullptr ? region->path : 0).id()};
  own_.tallies.add(*listed);
  for (region = region != nullptr ? region->innermost_followed : nullptr; region != nullptr; region = region->parent) {
    EntryHistory& history = *region->history;
    if (!history.is_whole()) continue;
    if (followed_++ < limits::followed_counters) {
      history.follow(tally, tally, budget_);
    } else {
      history.give_up();
    }
  }
}

bool RegionTree::is_inside(const std::vector<std::string>& names) const noexcept {
  return any_around(current_, [&](const RegionNode& node) {
    return std::find(names.begin(), names.end(), node.name) != names.end();
  });
}

void RegionTree::close_all(Ticks now) noexcept {
  skipped_depth_ = 0;
  while (current_ != nullptr) {
    current_->left_open.set(true);
    pop(now);
  }
}

}  // namespace kstat::tool
