#include "tool/tracing/timeline.hpp"

#include <utility>

#include "tool/say.hpp"

namespace kstat::tool {

Timeline::~Timeline() {
  for (const Block* block = newest_; block != nullptr;) delete std::exchange(block, block->older);
}

Timeline::TimedEvent* Timeline::add(Block*& block, std::uint32_t thread, const Topic& topic,
                                    const LaunchCounter* counter, std::uint64_t amount, bool is_first, Ticks now) {
  if (offered_.fetch_add(1, std::memory_order_relaxed) >= limits::events) return nullptr;
  if (block == nullptr || block->size.get() == block->entries.size()) {
    // A handler that calls exit would run the program's last code on a heap that this call has left half changed.
    const AllSignalsBlocked blocked;
    block = new Block;
    block->thread = thread;
    while (!newest_.compare_exchange_weak(block->older, block)) {
    }
  }
  TimedEvent& entry = block->entries[block->size.get()];
  entry.topic = &topic;
  entry.counter.set(counter);
  entry.start = now;
  entry.amount = amount;
  entry.is_first = is_first;
  block->size.add(1);
  return &entry;
}

std::vector<const Timeline::Block*> Timeline::blocks() const {
  std::vector<const Block*> all;
  for (const Block* block = newest_; block != nullptr; block = block->older) all.push_back(block);
  return {all.rbegin(), all.rend()};
}

}  // namespace kstat::tool
