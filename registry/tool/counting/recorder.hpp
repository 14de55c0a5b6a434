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

// When the end of a launch must next give the keeper a turn, for want of threads of its own.
inline constexpr Ticks no_turn = ~Ticks{0};
inline std::atomic<Ticks> next_turn{no_turn};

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
  // They are only for a recorder whose clock is the usual one. `expected` is from KernelTable::expected_label.
  __attribute__((always_inline)) bool begin_again(Label& expected, const char* text, std::uint64_t& id) noexcept {
    if (__builtin_expect(!expected.has_text(text) || !is_last_slot_free(), 0)) return false;
    id = open(kernels_.confirm(expected), Clock::fast_now());
    return true;
  }
  // As `begin_again`, for a label that does not come in its usual order.
  __attribute__((always_inline)) bool begin_out_of_turn(const char* text, LaunchKind kind, std::uint64_t& id) noexcept {
    Label* const label = is_last_slot_free() ? kernels_.unexpected_label(text, kind) : nullptr;
    if (label == nullptr) return false;
    id = open(*label, Clock::fast_now());
    return true;
  }
  __attribute__((always_inline)) bool mark_again(std::uint64_t id, Info info, std::uint64_t iterations) noexcept {
    Slot& slot = slot_of(id);
    if (slot.state.load(std::memory_order_relaxed) != id) return false;
    LaunchCounter* const counter = KernelTable::recent_counter(*slot.label.get(), info, slot.region.get());
    if (counter == nullptr) return false;
    slot.counter.set(counter);
    counter->amounts.add(iterations);
    return true;
  }
  __attribute__((always_inline)) bool end_again(std::uint64_t id) noexcept {
    Slot& slot = slot_of(id);
    LaunchCounter* const counter = slot.counter.get();
    if (slot.state.load(std::memory_order_relaxed) != id || counter == nullptr) return false;
    const Ticks now = Clock::fast_now();
    if (__builtin_expect(now > next_turn.load(std::memory_order_relaxed), 0)) return false;
    close(id, *counter, now);
    return true;
  }

  // For the launch that began last, if that is open and has this record. It takes no ID, since the hook has only that
  // of the tool in front.
  void add_shape(const void* record, const Shape& shape, std::uint64_t digest) {
    LaunchCounter* const counter = is_open(last_id_) ? slot_of(last_id_).counter.get() : nullptr;
    if (counter != nullptr && counter->info.record == record) kernels_.add_shape(*counter, shape, digest);
  }
  // Whether that launch's counter had the same shape last time, so that there is nothing to add.
  __attribute__((always_inline)) bool repeats_shape(std::uint64_t digest) const noexcept {
    const LaunchCounter* const counter = slot_of(last_id_).counter.get();
    return counter != nullptr && counter->last_shape == digest;
  }

  bool has_begun_any() const noexcept { return last_id_ >= sequence_step; }
  bool is_open(std::uint64_t id) const noexcept { return slot_of(id).state.load() == id; }
  // Null unless it is open, and has been marked.
  const LaunchCounter* marked(std::uint64_t id) const noexcept {
    return is_open(id) ? slot_of(id).counter.get() : nullptr;
  }
  std::optional<std::uint64_t> newest_unmarked() const noexcept {
    return is_open(last_id_) && marked(last_id_) == nullptr ? std::optional(last_id_) : std::nullopt;
  }
  // Counts a launch that is not recorded.
  void skip() noexcept {
    skipped_.add(1);
    operations_.skip();
  }

  Launching launching() const noexcept {
    const Slot& slot = slot_of(last_id_);
    const bool is_open = slot.state.load(std::memory_order_relaxed) == last_id_;
    return {last_id_ / sequence_step, is_open, slot.start.get(), kernels_.devices()};
  }

  std::uint32_t number() const noexcept { return number_; }
  KernelTable& kernels() noexcept { return kernels_; }
  RegionTree& regions() noexcept { return regions_; }
  OperationRecorder& operations() noexcept { return operations_; }
  Ticks now() const noexcept { return clock_.now(); }

  // These may be called from any thread.
  bool end_from_elsewhere(std::uint64_t id) noexcept;
  std::vector<OpenLaunch> open_launches() const;
  // How many have begun. The counters and `open_launches` lack one of them while it goes from its slot to its counter.
  std::uint64_t launches() const;
  // That one, for a thread that a signal has stopped there.
  std::optional<OpenLaunch> ending_launch() const;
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

  Slot& slot_of(std::uint64_t id) noexcept { return slots_[id % slots_.size()]; }
  const Slot& slot_of(std::uint64_t id) const noexcept { return slots_[id % slots_.size()]; }

  LaunchCounter& counter_of(const Slot& slot) {
    LaunchCounter* counter = slot.counter.get();
    return counter != nullptr ? *counter : kernels_.counter(*slot.label.get(), {}, slot.region.get());
  }

  // A launch takes the slot of the one before, if it can.
  bool is_last_slot_free() const noexcept {
    return slot_of(last_id_).state.load(std::memory_order_relaxed) == (last_id_ ^ free);
  }

  std::uint64_t open(Label& label, Ticks now) noexcept {
    Slot& slot = slot_of(last_id_);
    const std::uint64_t id = last_id_ += sequence_step;
    slot.label.set(&label);
    slot.region.set(regions_.current());
    slot.counter.set(nullptr);
    slot.start.set(now);
    slot.state.store(id, std::memory_order_release);
    return id;
  }

  // The slot is freed first, so that a snapshot in between cannot count the launch twice.
  void close(std::uint64_t id, LaunchCounter& counter, Ticks now) noexcept {
    Slot& slot = slot_of(id);
    slot.state.store(id ^ free, std::memory_order_release);
    regions_.activity().time(counter, between(slot.start.get(), now));
    regions_.activity().count(counter, now);
  }

  void find_free_slot();
  void retire(std::size_t index);

  std::array<Slot, limits::open_launches> slots_;
  Clock clock_;
  std::uint64_t last_id_;
  RegionTree regions_;
  KernelTable kernels_{regions_, clock_};
  OperationRecorder operations_{regions_, clock_};
  Shared<bool> gave_up_;
  Counter skipped_;
  std::uint32_t number_;
};

}  // namespace kstat::tool
