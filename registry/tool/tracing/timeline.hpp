// The first events of a process under KSTAT_MODE=full. Threads add to it with no lock, while snapshots read it.
#pragma once

#include <algorithm>
#include <vector>

#include "tool/tracing/topics.hpp"

namespace kstat::tool {

class Timeline {
 public:
  struct TimedEvent {
    const Topic* topic;
    Shared<const LaunchCounter*> counter;  // For a kernel.
    Ticks start;
    Shared<Ticks> end;  // Zero while it is open.
    std::uint64_t amount;
    bool is_first;
    Shared<bool> was_cut;  // Closed without its own end.
  };

  // One thread's entries, in the order in which they began.
  struct Block {
    std::uint32_t thread;
    Shared<std::size_t> size;
    std::array<TimedEvent, 256> entries;
    Block* older = nullptr;
  };

  Timeline() = default;
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline();

  // `block` is the calling thread's own, and null at first. The result is null past the limit.
  TimedEvent* add(Block*& block, std::uint32_t thread, const Topic& topic, const LaunchCounter* counter,
                  std::uint64_t amount, bool is_first, Ticks now);

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Block* const block : blocks()) {
      for (std::size_t i = 0, size = block->size.get(); i < size; ++i) visit(block->entries[i], block->thread);
    }
  }

  std::uint64_t dropped() const { return std::max<std::uint64_t>(offered_, limits::events) - limits::events; }

 private:
  std::vector<const Block*> blocks() const;  // The oldest first.

  std::atomic<Block*> newest_{nullptr};
  std::atomic<std::uint64_t> offered_{0};
};

}  // namespace kstat::tool
