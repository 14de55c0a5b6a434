// How many launches and operations each entry of one region had.
//
// A launch only adds to its thread's signature. An entry that adds as much to it as the one before had the same counts,
// so the counters are read only at the end of an entry that differs.
#pragma once

#include <array>
#include <memory_resource>

#include "tool/counting/tally.hpp"

namespace kstat::tool {

class EntryHistory {
 public:
  // One counter, or all of one kind, up to the last entry that differed.
  struct Series {
    const Tally* tally = nullptr;
    const Series* older = nullptr;
    Counter in_first;
    Counter bytes_in_first;
    Counter settled;  // In all entries.
    Counter latest;   // In that entry, and so in each one since.
    Counter least{unknown_amount};
    Counter most;
    Counter last_entry;  // The last entry before that one whose count was not zero.
  };

  void follow(const Tally& tally, std::pmr::memory_resource& memory);
  void give_up() noexcept { is_whole_.set(false); }

  void enter(const Activity& activity) noexcept {
    signature_at_entry_ = activity.signature;
    unwanted_at_entry_ = activity.unwanted;
    timed_at_entry_ = activity.timed;
  }
  // `credit` is how many counters may still be read. Past it, this gives up.
  void leave(const Activity& activity, Ticks spent, std::int64_t& credit) noexcept;

  // These may be called from any thread.
  bool is_whole() const noexcept { return is_whole_.get(); }
  std::uint64_t entries() const noexcept { return entries_.get(); }  // Ended, and not spent in a pause.
  Ticks paused() const noexcept { return paused_.get(); }
  Ticks first_spent() const noexcept { return first_spent_.get(); }
  Ticks first_timed() const noexcept { return first_timed_.get(); }
  const Series* newest() const noexcept { return series_.newest(); }
  const Series& of_kind(OperationKind kind) const noexcept { return kinds_[static_cast<std::size_t>(kind) - 1]; }
  // The caller fills in the region, the kind and the item.
  Unevenness so_far(const Series& series) const noexcept;

 private:
  void settle(Series& series, std::uint64_t count, std::uint64_t repeats) const noexcept;

  SharedList<Series> series_;
  std::int64_t size_ = 0;
  std::array<Series, 4> kinds_;
  Counter entries_;
  Counter entries_settled_;
  Counter paused_;
  Counter first_spent_;
  Counter first_timed_;
  Ticks timed_at_entry_ = 0;
  Shared<bool> is_whole_{true};
  std::uint64_t signature_at_entry_ = 0;
  std::uint64_t unwanted_at_entry_ = 0;
  std::uint64_t latest_signature_ = 0;
};

}  // namespace kstat::tool
