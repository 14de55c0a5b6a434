#pragma once

#include <array>
#include <vector>

#include "tool/counting/kernel_table.hpp"
#include "tool/counting/operation_recorder.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

// A launch that has begun, and is not yet in its counter.
struct OpenLaunch {
  const Label* label;
  const SiteEntry* site;
  const RegionNode* region;
  std::optional<Ticks> ticks;    // Known if another thread has ended it.
  const LaunchCounter* counter;  // Null unless it has been marked.
};

// All that one thread records. Only that thread calls the members that change it, with no lock.
//
// A launch waits in a slot from its begin to its end. Its ID is a sequence number, the recorder's number and the slot's
// index, so it is found without a search, and an ID that was never given out matches nothing.
class alignas(64) Recorder {
 public:
  Recorder(const Clock& clock, std::uint32_t number);

  std::uint64_t begin(Label& label);
  // These two give false if this recorder has no such launch. A record outranks a functor's size alone.
  bool mark(std::uint64_t id, Info info, std::uint64_t iterations);
  bool end(std::uint64_t id);

  // The same three for a launch that repeats an earlier one. They give false, and change nothing, for any other.
  // They are only for a recorder whose clock is the usual one.
  __attribute__((always_inline)) bool begin_again(const char* text, LaunchKind kind, std::uint64_t& id) noexcept {
    Label* const label = is_cursor_free() ? kernels_.expected_label(text, kind) : nullptr;
    if (label == nullptr) return false;
    id = open(*label, Clock::fast_now());
    return true;
  }
  // As `begin_again`, for a label that does not come in its usual order.
  bool begin_out_of_turn(const char* text, LaunchKind kind, std::uint64_t& id) noexcept {
    Label* const label = is_cursor_free() ? kernels_.unexpected_label(text, kind) : nullptr;
    if (label == nullptr) return false;
    id = open(*label, Clock::fast_now());
    return true;
  }
  __attribute__((always_inline)) bool mark_again(std::uint64_t id, Info info, std::uint64_t iterations) noexcept {
    Slot& slot = slots_[id % slots_.size()];
    if (slot.state.load(std::memory_order_relaxed) != id) return false;
    LaunchCounter* const counter = KernelTable::recent_counter(*slot.label.get(), info, slot.region.get());
    if (counter == nullptr) return false;
    slot.counter.set(counter);
    counter->amounts.add(iterations);
    return true;
  }
  __attribute__((always_inline)) bool end_again(std::uint64_t id) noexcept {
    Slot& slot = slots_[id % slots_.size()];
    LaunchCounter* const counter = slot.counter.get();
    if (slot.state.load(std::memory_order_relaxed) != id || counter == nullptr) return false;
    close(id, *counter, Clock::fast_now());
    return true;
  }

  bool has_begun_any() const noexcept { return next_id_ >= sequence_step; }
  bool is_open(std::uint64_t id) const noexcept { return slots_[id % slots_.size()].state.load() == id; }
  // Null unless it is open, and has been marked.
  const LaunchCounter* marked(std::uint64_t id) const noexcept {
    return is_open(id) ? slots_[id % slots_.size()].counter.get() : nullptr;
  }
  std::optional<std::uint64_t> newest_unmarked() const noexcept {
    const std::uint64_t id = next_id_ | cursor_;
    return is_open(id) && marked(id) == nullptr ? std::optional(id) : std::nullopt;
  }
  // Counts a launch that is not recorded.
  void skip() noexcept {
    skipped_.add(1);
    operations_.skip();
  }

  Launching launching() const noexcept {
    const Slot& slot = slots_[cursor_];
    const bool is_open = slot.state.load(std::memory_order_relaxed) % slots_.size() == cursor_;
    return {next_id_ / sequence_step, is_open, slot.start.get(), kernels_.devices()};
  }

  std::uint32_t number() const noexcept { return number_; }
  KernelTable& kernels() noexcept { return kernels_; }
  RegionTree& regions() noexcept { return regions_; }
  OperationRecorder& operations() noexcept { return operations_; }
  Ticks now() const noexcept { return clock_.now(); }

  // These may be called from any thread.
  bool end_from_elsewhere(std::uint64_t id) noexcept;
  std::vector<OpenLaunch> open_launches() const;
  std::uint64_t launches() const;
  std::uint64_t skipped() const noexcept { return skipped_.get(); }
  bool gave_up_on_launches() const noexcept { return gave_up_.get(); }
  const KernelTable& kernels() const noexcept { return kernels_; }
  const RegionTree& regions() const noexcept { return regions_; }
  const OperationRecorder& operations() const noexcept { return operations_; }

 private:
  // A slot's state is its launch's ID while that is open. Otherwise one of these flips a bit of the slot's index in it,
  // so that it equals no ID that could lead to this slot.
  static constexpr std::uint64_t free = 1;
  static constexpr std::uint64_t ended = 2;
  static constexpr std::uint64_t sequence_step = std::uint64_t{limits::open_launches} << 16U;

  struct alignas(64) Slot {
    std::atomic<std::uint64_t> state;
    Shared<Label*> label;
    Shared<const RegionNode*> region;
    Shared<LaunchCounter*> counter;
    Shared<Ticks> start;
    Shared<Ticks> end;  // Set by a thread that is not the owner.
  };

  LaunchCounter& counter_of(const Slot& slot) {
    LaunchCounter* counter = slot.counter.get();
    return counter != nullptr ? *counter : kernels_.counter(*slot.label.get(), {}, slot.region.get());
  }

  bool is_cursor_free() const noexcept {
    return slots_[cursor_].state.load(std::memory_order_relaxed) == (cursor_ ^ free);
  }

  std::uint64_t open(Label& label, Ticks now) noexcept {
    Slot& slot = slots_[cursor_];
    const std::uint64_t id = (next_id_ += sequence_step) | cursor_;
    slot.label.set(&label);
    slot.region.set(regions_.current());
    slot.counter.set(nullptr);
    slot.start.set(now);
    slot.state.store(id, std::memory_order_release);
    return id;
  }

  // The slot is freed first, so that a snapshot in between cannot count the launch twice.
  void close(std::uint64_t id, LaunchCounter& counter, Ticks now) noexcept {
    Slot& slot = slots_[id % slots_.size()];
    slot.state.store(id % slots_.size() ^ free, std::memory_order_release);
    regions_.activity().time(counter, between(slot.start.get(), now));
    regions_.activity().count(counter, now);
  }

  void find_free_slot();
  void retire(std::size_t index);

  Clock clock_;
  std::uint64_t next_id_;
  std::size_t cursor_ = 0;
  RegionTree regions_;
  KernelTable kernels_{regions_, clock_};
  OperationRecorder operations_{regions_, clock_};
  Shared<bool> gave_up_;
  Counter skipped_;
  std::uint32_t number_;
  std::array<Slot, limits::open_launches> slots_;
};

}  // namespace kstat::tool
