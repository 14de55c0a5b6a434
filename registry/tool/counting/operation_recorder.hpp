// Counts one thread's fences, copies and allocations, and notices a fence that has nothing to wait for.
#pragma once

#include <atomic>
#include <utility>

#include "tool/counting/operation_table.hpp"

namespace kstat::tool {

// What an operation needs to know of its thread's launches.
struct Launching {
  std::uint64_t begun;  // So far.
  bool is_inside_one;
  Ticks latest;  // When the last one began.
  const std::vector<Device>& devices;
};

class OperationRecorder {
 public:
  OperationRecorder(RegionTree& regions, const Clock& clock)
      : table_(regions, clock), regions_(regions), clock_(clock) {}

  __attribute__((always_inline)) void begin_fence(const char* name, Device device, const Launching& launching) {
    OperationCounter& fence = table_.counter(key(OperationKind::fence, name, launching, device));
    if (!fence.is_plain && !examine(fence, device, launching)) return;
    note_wait(fence, device, launching);
    // On the host there is nothing to wait for, and reading the clock would take longer than the fence.
    if (!device.is_synchronous() && !launching.is_inside_one) fence_ = {&fence, latest_ = clock_.now(), 0};
    count(fence, launching);
  }
  void end_fence() noexcept { end(fence_, 0); }

  __attribute__((always_inline)) void begin_copy(const char* space, const char* name, const char* source_space,
                                                 const char* source_name, bool is_in_place, std::uint64_t bytes,
                                                 const Launching& launching) {
    OperationCounter& copy = table_.counter({OperationKind::copy, is_nested(launching), is_in_place, no_device,
                                             regions_.current(), name, space, source_name, source_space});
    if (open_copies_++ == 0 && !launching.is_inside_one) {
      copy_ = {&copy, latest_ = clock_.now(), regions_.activity().timed.get()};
    }
    has_copied_ = true;
    copy.amounts.add(bytes);
    count(copy, launching);
  }
  void end_copy() noexcept {
    if (open_copies_ != 0 && --open_copies_ == 0) end(copy_, regions_.activity().timed.get() - copy_.timed_before);
  }

  __attribute__((always_inline)) void allocate(const char* space, const char* name, std::uint64_t bytes,
                                               const Launching& launching) {
    OperationKey what = key(OperationKind::allocation, name, launching, no_device);
    what.space = space;
    OperationCounter& allocation = table_.counter(what);
    allocation.amounts.add(bytes);
    count(allocation, launching);
  }

  // A copy that only a GPU build makes. `call` is one of profile/hidden_transfers.hpp's names.
  void hide_transfer(const char* call, const char* label, std::uint64_t bytes, const Launching& launching);
  // Around a create_mirror_view_and_copy that the hook reports. The first gives false inside another.
  bool begin_mirror() noexcept { return open_mirrors_++ == 0; }
  void end_mirror() noexcept { open_mirrors_ -= open_mirrors_ != 0 ? 1 : 0; }

  void note_unclear_sync() noexcept { unclear_syncs_.add(1); }
  std::uint64_t unclear_syncs() const noexcept { return unclear_syncs_.get(); }
  // The hook says only once that it watches for such copies, which also holds for the recorders of a later fork.
  void hear_transfers() noexcept { hears_transfers_.set(process_hears_transfers = true); }
  bool hears_transfers() const noexcept { return hears_transfers_.get(); }

  // For an event that is not recorded. The next fence may have to wait for it, and so does not count as idle.
  void skip() noexcept {
    has_copied_ = true;
    regions_.activity().unwanted.add(1);
  }
  // A copy that throws never ends. No copy spans a region's push or pop, so both call this.
  void forget_open_copies() noexcept { open_copies_ = 0; }

  const OperationTable& table() const noexcept { return table_; }

 private:
  struct Timing {
    OperationCounter* counter = nullptr;
    Ticks start = 0;
    Ticks timed_before = 0;
  };

  bool is_nested(const Launching& launching) const noexcept { return launching.is_inside_one || open_copies_ != 0; }
  OperationKey key(OperationKind kind, const char* name, const Launching& launching, Device device) const noexcept {
    return {kind, is_nested(launching), false, device, regions_.current(), name};
  }
  void count(OperationCounter& counter, const Launching& launching) noexcept {
    regions_.activity().count(counter, std::max(latest_, launching.latest));
  }
  void end(Timing& timing, Ticks inside) noexcept {
    if (timing.counter == nullptr) return;
    regions_.activity().time(*std::exchange(timing.counter, nullptr), between(timing.start + inside, clock_.now()));
  }

  bool examine(OperationCounter& fence, Device device, const Launching& launching);
  void note_wait(OperationCounter& fence, Device device, const Launching& launching) noexcept {
    const std::uint64_t run = launching.begun - begun_at_fence_;
    if (run > fence.longest_run.get()) {
      fence.longest_run.set(std::min(run, fence.very_longest_run));
      fence.very_longest_run = std::max(run, fence.very_longest_run);
    }
    // Kokkos::fence() is one event for each backend, and they wait together.
    const bool goes_on = run == 0 && device.is_all_instances() && (backends_fenced_ & backend_bit(device)) == 0 &&
                         backends_fenced_ != 0 && last_fence_->what.region == fence.what.region &&
                         std::strcmp(last_fence_->what.name, fence.what.name) == 0;
    if (!goes_on) was_idle_ = launching.begun == begun_when_clear_ && !has_copied_;
    if (was_idle_) fence.when_idle.add(1);
    backends_fenced_ = device.is_all_instances() ? (goes_on ? backends_fenced_ : 0) | backend_bit(device) : 0;
    last_fence_ = &fence;
    begun_at_fence_ = launching.begun;
    if (device.is_all_instances() || is_only_instance(device, launching.devices)) {
      begun_when_clear_ = launching.begun;
      has_copied_ = false;
    }
  }
  static std::uint32_t backend_bit(Device device) noexcept { return 1U << (device.type() % 32); }
  bool is_only_instance(Device device, const std::vector<Device>& launched_on) noexcept;

  OperationTable table_;
  RegionTree& regions_;
  const Clock& clock_;
  Timing fence_;
  Timing copy_;
  std::uint32_t open_copies_ = 0;
  Ticks latest_ = 0;
  std::uint64_t begun_at_fence_ = 0;
  std::uint64_t begun_when_clear_ = 0;  // At the last fence that left nothing in flight.
  bool has_copied_ = true;              // Since then.
  bool was_idle_ = false;
  std::uint32_t backends_fenced_ = 0;  // By the last call, if that was for all instances.
  const OperationCounter* last_fence_ = nullptr;
  std::optional<Device> fenced_instance_;
  bool fences_several_ = false;
  static inline std::atomic<bool> process_hears_transfers{false};
  Shared<bool> hears_transfers_{process_hears_transfers};
  Counter unclear_syncs_;
  std::uint32_t open_mirrors_ = 0;
  std::optional<Device> mirror_backend_;  // Kokkos::fence() is one event for each backend, and this one's counts.
};

}  // namespace kstat::tool
