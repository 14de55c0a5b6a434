#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tool/counting/entry_history.hpp"
#include "tool/counting/other_threads.hpp"

namespace kstat::tool {

struct RegionNode {
  RegionNode* parent = nullptr;
  std::string name;
  Id path = 0;  // A hash of its name and those around it.
  const RegionNode* older = nullptr;
  Counter entries;
  Counter ticks;
  Shared<Ticks> open_since;  // Zero while it is closed.
  Ticks first_opened = 0;
  Shared<Ticks> last_closed;
  Shared<bool> left_open;
  std::size_t depth = 0;
  EntryHistory* history = nullptr;              // Null if it lies too deep.
  const RegionNode* innermost_followed = this;  // Of this one and those around it, the first with a history.
};

// One thread's regions: a node for each path that it has entered.
class RegionTree {
 public:
  // From here on, the entries of its regions also count what the other threads of this list do.
  void join(ThreadList& threads) noexcept { others_.join(threads, own_); }

  void push(std::string_view name, Ticks now);
  void pop(Ticks now) noexcept;
  // For a thread that ends inside regions.
  void close_all(Ticks now) noexcept;

  // Readies a new counter of `region`, which may be null, and has each region around it follow its count. `identity`
  // is a hash of what it counts, which is the same on every thread.
  void enrol(Tally& tally, OperationKind kind, Id identity, const RegionNode* region, Ticks now);
  Activity& activity() noexcept { return own_.activity; }

  // Null outside any region.
  const RegionNode* current() const noexcept { return current_; }

  bool is_inside(const std::vector<std::string>& names) const noexcept;

  // These may be read from any thread.
  const RegionNode* newest() const noexcept { return list_.newest(); }
  std::uint64_t unmatched_pops() const noexcept { return unmatched_pops_.get(); }
  std::uint64_t past_limit() const noexcept { return past_limit_.get(); }

 private:
  RegionNode* child(std::string_view name, Ticks now);
  void catch_up(const RegionNode& edge) noexcept;
  void lend(const RegionNode& region, const OtherThreads::Increase& increase);

  RegionNode* current_ = nullptr;
  ThreadWork own_;
  OtherThreads others_;
  // By a region's path and another thread's identity. Null for work that the region leaves out.
  std::unordered_map<Id, Tally*> of_others_;
  std::uint64_t tallies_ = 0;
  std::size_t followed_ = 0;
  HistoryBudget budget_;
  std::size_t skipped_depth_ = 0;  // Open regions that got no node, and those inside them.
  std::size_t name_bytes_ = 0;
  std::deque<RegionNode> nodes_;
  std::map<std::pair<std::uintptr_t, std::string_view>, RegionNode*> children_;
  SharedList<RegionNode> list_;
  Counter unmatched_pops_;
  Counter past_limit_;
};

}  // namespace kstat::tool
