#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tool/counting/entry_history.hpp"

namespace kstat::tool {

struct RegionNode {
  RegionNode* parent = nullptr;
  std::string name;
  const RegionNode* older = nullptr;
  Counter entries;
  Counter ticks;
  Shared<Ticks> open_since;  // Zero while it is closed.
  Shared<bool> left_open;
  std::size_t depth = 0;
  EntryHistory* history = nullptr;              // Null if it lies too deep.
  const RegionNode* innermost_followed = this;  // Of this one and those around it, the first with a history.
};

// One thread's regions: a node for each path that it has entered.
class RegionTree {
 public:
  void push(std::string_view name, Ticks now);
  void pop(Ticks now) noexcept;
  // For a thread that ends inside regions.
  void close_all(Ticks now) noexcept;

  // Readies a new counter of `region`, which may be null, and has each region around it follow its count.
  void enrol(Tally& tally, OperationKind kind, const RegionNode* region, Ticks now);
  Activity& activity() noexcept { return activity_; }

  // Null outside any region.
  const RegionNode* current() const noexcept { return current_; }

  bool is_inside(const std::vector<std::string>& names) const noexcept;

  // These may be read from any thread.
  const RegionNode* newest() const noexcept { return list_.newest(); }
  std::uint64_t unmatched_pops() const noexcept { return unmatched_pops_.get(); }
  std::uint64_t past_limit() const noexcept { return past_limit_.get(); }

 private:
  RegionNode* child(std::string_view name);

  RegionNode* current_ = nullptr;
  Activity activity_;
  std::uint64_t tallies_ = 0;
  std::size_t followed_ = 0;
  std::int64_t credit_ = 1 << 22;
  std::pmr::monotonic_buffer_resource histories_;
  std::size_t skipped_depth_ = 0;  // Open regions that got no node, and those inside them.
  std::size_t name_bytes_ = 0;
  std::deque<RegionNode> nodes_;
  std::map<std::pair<std::uintptr_t, std::string_view>, RegionNode*> children_;
  SharedList<RegionNode> list_;
  Counter unmatched_pops_;
  Counter past_limit_;
};

}  // namespace kstat::tool
