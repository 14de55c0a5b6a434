// The first events of a process under KSTAT_MODE=full. Threads add to it with no lock, while snapshots read it.
#pragma once

#include "tool/topics.hpp"

namespace kstat::tool {

class Timeline {
 public:
  struct Entry {
    const Topic* topic;
    Shared<const Tally*> tally;  // For a kernel.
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
    std::array<Entry, 256> entries;
  };

  Timeline() = default;
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline();

  // `block` is the calling thread's own, and null at first. The result is null past the limit.
  Entry* add(Block*& block, std::uint32_t thread, const Topic& topic, const Tally* tally, std::uint64_t amount,
             bool is_first, Ticks now);

  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::atomic<Block*>& place : blocks_) {
      const Block* const block = place.load();
      for (std::size_t i = 0, size = block != nullptr ? block->size.get() : 0; i < size; ++i)
        visit(block->entries[i], block->thread);
    }
  }

  std::uint64_t dropped() const { return dropped_; }

 private:
  std::array<std::atomic<Block*>, limits::events / 256> blocks_{};
  std::atomic<std::size_t> taken_{0};
  std::atomic<std::uint64_t> dropped_{0};
};

}  // namespace kstat::tool
