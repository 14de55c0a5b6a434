#include "tool/counting/other_threads.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace kstat::tool {
namespace {

// A counter that another core has just written takes about this many times as long to read as one in this core's cache.
constexpr std::size_t reads_for_a_change = 4;

std::uint64_t increase_of(std::uint64_t& seen, std::uint64_t now) { return now - std::exchange(seen, now); }

// Adds the nodes of a list that came after `seen`. If that throws, it has added none.
template <class Node, class Seen>
void add_newer(const Node* newest, const Node*& seen, std::vector<Seen>& all, Allowance& allowance) {
  if (newest == seen) return;
  std::int64_t more = 0;
  for (const Node* node = newest; node != seen; node = node->older) ++more;
  if ((allowance.watched -= more) < 0) throw std::bad_alloc();
  const std::size_t size = all.size() + static_cast<std::size_t>(more);
  if (size > all.capacity()) all.reserve(size + size / 2);
  for (const Node* node = newest; node != seen; node = node->older) all.push_back({node});
  seen = newest;
}

}  // namespace

void OtherThreads::join(ThreadList& threads, ThreadWork& own) noexcept {
  list_ = &threads;
  own_ = &own;
  while (!threads.newest.compare_exchange_weak(own.older, &own)) {
  }
}

void OtherThreads::read_tallies(SeenThread& thread) {
  add_newer(thread.work->tallies.newest(), thread.newest, thread.tallies, allowance());
  for (SeenTally& seen : thread.tallies) {
    const Tally& tally = *seen.source->tally;
    const std::uint64_t count = tally.count.get();
    if (count == seen.count) continue;
    const std::uint64_t amount =
        tally.kind == OperationKind::launch ? 0 : std::max(seen.amount, tally.total_amount(count));
    news_.increases.push_back({seen.source, increase_of(seen.count, count), increase_of(seen.amount, amount)});
    news_.reads += reads_for_a_change;
  }
  news_.reads += thread.tallies.size();
}

const OtherThreads::News& OtherThreads::news() {
  news_.increases.clear();
  news_ = {.increases = std::move(news_.increases)};
  add_newer(list_->newest.load(), newest_, threads_, allowance());
  for (SeenThread& thread : threads_) {
    if (thread.work == own_) continue;
    const Activity& activity = thread.work->activity;
    const std::uint64_t signature = activity.signature.get();
    if (signature != thread.signature) read_tallies(thread);
    thread.signature = signature;
    news_.timed += increase_of(thread.timed, activity.timed.get());
    news_.unwanted += increase_of(thread.unwanted, activity.unwanted.get());
  }
  // The first few cost less than the push or pop itself.
  news_.reads += threads_.size() / 8 * 8;
  return news_;
}

}  // namespace kstat::tool
