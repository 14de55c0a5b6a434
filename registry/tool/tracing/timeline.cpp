#include "tool/timeline.hpp"

namespace kstat::tool {

Timeline::~Timeline() {
  for (const std::atomic<Block*>& block : blocks_) delete block.load();
}

Timeline::Entry* Timeline::add(Block*& block, std::uint32_t thread, const Topic& topic, const Tally* tally,
                               std::uint64_t amount, bool is_first, Ticks now) {
  if (block == nullptr || block->size.get() == block->entries.size()) {
    const std::size_t index = taken_ < blocks_.size() ? taken_++ : blocks_.size();
    if (index >= blocks_.size()) {
      dropped_.fetch_add(1, std::memory_order_relaxed);
      return nullptr;
    }
    block = new Block;
    block->thread = thread;
    blocks_[index] = block;
  }
  Entry& entry = block->entries[block->size.get()];
  entry.topic = &topic;
  entry.tally.set(tally);
  entry.start = now;
  entry.amount = amount;
  entry.is_first = is_first;
  block->size.add(1);
  return &entry;
}

}  // namespace kstat::tool
