// How many launches and operations each entry of one region had.
//
// A launch only adds to its thread's signature. An entry that adds as much to it as the one before had the same counts,
// so the counters are read only at the end of an entry that differs.
#pragma once

#include <array>
#include <memory_resource>

#include "profile/entry_counts.hpp"
#include "tool/counting/tally.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

// What the histories of one thread may still spend.
struct HistoryBudget {
  std::pmr::monotonic_buffer_resource memory;
  std::int64_t reads = 1 << 22;  // Of counters, beyond those that the events themselves pay for.
  std::size_t changes = limits::changes;
};

class EntryHistory {
 public:
  // An entry whose count differs from that of the entry before.
  struct Change {
    std::uint64_t entry = 0;
    std::uint64_t count = 0;
    const Change* older = nullptr;
  };

  // One counter, or all of one kind, up to the last entry that differed.
  struct Series {
    const Tally* tally = nullptr;
    const Tally* subject = nullptr;  // The same, or else the other thread's counter that `tally` stands for.
    const Series* older = nullptr;
    Counter in_first;
    Counter bytes_in_first;
    Counter settled;  // In all entries.
    Counter latest;   // In that entry, and so in each one since.
    Counter least{unknown_amount};
    Counter most;
    Counter last_entry;  // The last entry before that one whose count was not zero.
    SharedList<Change> changes;
    std::size_t change_count = 0;
    Counter first_unlisted{unknown_amount};  // The first entry with a change that was not kept.
  };

  void follow(const Tally& tally, const Tally& subject, HistoryBudget& budget);
  void give_up() noexcept { is_whole_.set(false); }

  void enter(const Activity& activity) noexcept {
    signature_at_entry_ = activity.signature.get();
    unwanted_at_entry_ = activity.unwanted.get();
    timed_at_entry_ = activity.timed.get();
  }
  // It gives up on what the budget no longer pays for.
  void leave(const Activity& activity, Ticks spent, HistoryBudget& budget) noexcept;

  // These two add other threads' work to the open entry, by moving its start back. It must follow `tally`.
  void count_of_others(Tally& tally, std::uint64_t count, std::uint64_t amount) noexcept;
  void add_of_others(Ticks timed, std::uint64_t unwanted) noexcept {
    timed_at_entry_ -= timed;
    unwanted_at_entry_ -= unwanted;
  }
  // Learning of that work takes reads, which its events and the entry's time pay for. What they do not pay for comes
  // out of `spare_reads`, and past those this gives up on other threads.
  void earn(std::uint64_t events, std::size_t sharers) noexcept;
  void pay_for_others(Ticks spent, std::atomic<std::int64_t>& spare_reads) noexcept;
  void charge(std::size_t reads) noexcept { balance_ -= static_cast<std::int64_t>(reads); }
  void give_up_on_others() noexcept { counts_others_.set(false); }

  // These may be called from any thread.
  bool is_whole() const noexcept { return is_whole_.get(); }
  bool counts_others() const noexcept { return counts_others_.get() && is_whole(); }
  std::uint64_t entries() const noexcept { return entries_.get(); }  // Ended, and not spent in a pause.
  Ticks paused() const noexcept { return paused_.get(); }
  Ticks first_spent() const noexcept { return first_spent_.get(); }
  Ticks first_timed() const noexcept { return first_timed_.get(); }
  const Series* newest() const noexcept { return series_.newest(); }
  const Series& of_kind(OperationKind kind) const noexcept { return kinds_[static_cast<std::size_t>(kind) - 1]; }
  // The caller fills in the region, the kind and the item.
  Unevenness so_far(const Series& series) const noexcept;
  // Of the entries after the first.
  EntryCounts listed(const Series& series) const;

 private:
  void settle(Series& series, std::uint64_t count, std::uint64_t repeats) const noexcept;
  void list_change(Series& series, HistoryBudget& budget) const noexcept;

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
  Shared<bool> counts_others_{true};
  std::int64_t balance_ = 0;  // The reads of other threads' counters that its entries have paid for.
  std::uint64_t signature_at_entry_ = 0;
  std::uint64_t unwanted_at_entry_ = 0;
  std::uint64_t latest_signature_ = 0;
};

}  // namespace kstat::tool
