// Joins the threads' histories of each region, and keeps what a count and the region's entries would not tell.
#pragma once

#include <map>
#include <unordered_map>

#include "tool/counting/entry_history.hpp"

namespace kstat::tool {

class UnevennessCollector {
 public:
  // Where each tally went in the run's counts or operations.
  using Items = std::unordered_map<const Tally*, std::uint32_t>;

  explicit UnevennessCollector(const Items& items) : items_(items) {}

  // `history` may be null.
  void add(RegionIndex region, const EntryHistory* history);
  void write_to(Run& run) const;

 private:
  using Key = std::pair<OperationKind, std::optional<std::uint32_t>>;
  struct Joined {
    Unevenness counts;
    std::uint64_t later_entries = 0;  // Of the threads that have it.
    EntryCounts by_entry;             // Of the last such thread.
  };
  struct OfRegion {
    bool is_whole = true;
    std::uint64_t first_entries = 0;
    std::uint64_t later_entries = 0;
    std::map<Key, Joined> series;
  };

  const Items& items_;
  std::map<RegionIndex, OfRegion> regions_;
};

}  // namespace kstat::tool
