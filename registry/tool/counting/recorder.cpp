#include "tool/counting/recorder.hpp"

#include <algorithm>
#include <tuple>

namespace kstat::tool {

Recorder::Recorder(const Clock& clock, std::uint32_t number)
    : clock_(clock), last_id_(std::uint64_t{number} * limits::open_launches % sequence_step), number_(number) {
  for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i].state = (last_id_ | i) ^ free;
}

std::uint64_t Recorder::begin(Label& label) {
  if (!is_last_slot_free()) find_free_slot();
  return open(label, clock_.now());
}

bool Recorder::mark(std::uint64_t id, Info info, std::uint64_t iterations) {
  if (!is_open(id)) return false;
  Slot& slot = slot_of(id);
  if ((info.record == nullptr && slot.counter.get() != nullptr) || mark_again(id, info, iterations)) return true;
  slot.counter.set(&kernels_.find_counter(*slot.label.get(), info, slot.region.get()));
  slot.counter.get()->amounts.add(iterations);
  slot.start.set(clock_.now());  // Learning a site is no part of the kernel's time.
  return true;
}

bool Recorder::end(std::uint64_t id) {
  const Ticks now = clock_.now();
  if (!is_open(id)) return false;
  close(id, counter_of(slot_of(id)), now);
  return true;
}

// With every slot open, ends are going missing, as when kernels throw. Then the oldest launch gives up its slot.
void Recorder::find_free_slot() {
  std::size_t oldest = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const std::uint64_t state = slots_[i].state.load(std::memory_order_relaxed);
    if (state % slots_.size() != i) {
      oldest = i;
      break;
    }
    if (slots_[i].start.get() < slots_[oldest].start.get()) oldest = i;
  }
  last_id_ = last_id_ - last_id_ % slots_.size() + oldest;
  retire(oldest);
}

void Recorder::retire(std::size_t index) {
  Slot& slot = slots_[index];
  const std::uint64_t flipped = (slot.state.exchange(index ^ free) ^ index) % slots_.size();
  if (flipped == free) return;
  LaunchCounter& counter = counter_of(slot);
  if (flipped == ended) {
    counter.ticks.add(between(slot.start.get(), slot.end.get()));
  } else {
    counter.untimed.add(1);
    gave_up_.set(true);
  }
  regions_.activity().count(counter, slot.start.get());
}

// Only the owning thread may change counters, so the launch stays in its slot until that thread needs the slot.
bool Recorder::end_from_elsewhere(std::uint64_t id) noexcept {
  Slot& slot = slot_of(id);
  if (slot.state.load() != id) return false;
  slot.end.set(clock_.now());
  return slot.state.compare_exchange_strong(id, id ^ ended);
}

std::vector<OpenLaunch> Recorder::open_launches() const {
  std::vector<OpenLaunch> launches;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    const std::uint64_t state = slot.state.load();
    const std::uint64_t flipped = (state ^ i) % slots_.size();
    if (flipped == free) continue;
    const LaunchCounter* const counter = slot.counter.get();
    OpenLaunch launch{slot.label.get(), counter != nullptr ? counter->site : nullptr, slot.region.get(), std::nullopt,
                      counter};
    if (flipped == ended) launch.ticks = between(slot.start.get(), slot.end.get());
    if (slot.state.load() == state) launches.push_back(launch);
  }
  return launches;
}

// A slot keeps its last launch's sequence number.
std::uint64_t Recorder::launches() const {
  std::uint64_t greatest = 0;
  for (const Slot& slot : slots_) greatest = std::max(greatest, slot.state.load());
  return greatest / sequence_step;
}

// Its slot is free, but its counter has had no launch since it began.
std::optional<OpenLaunch> Recorder::ending_launch() const {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    const std::uint64_t state = slot.state.load();
    if (state < sequence_step || (state ^ i) % slots_.size() != free) continue;
    const LaunchCounter* const marked = slot.counter.get();
    const OpenLaunch launch{slot.label.get(), marked != nullptr ? marked->site : nullptr, slot.region.get(),
                            std::nullopt, marked};
    for (const LaunchCounter* counter = kernels_.newest(); counter != nullptr; counter = counter->older) {
      const bool is_own = std::tie(counter->label, counter->site, counter->region) ==
                          std::tie(launch.label, launch.site, launch.region);
      if (is_own && counter->last.get() < slot.start.get() && slot.state.load() == state) return launch;
    }
  }
  return std::nullopt;
}

}  // namespace kstat::tool
