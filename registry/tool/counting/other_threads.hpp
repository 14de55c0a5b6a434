// How one thread learns what the others have counted. They do nothing for it, and never wait for it.
// At each push and pop it reads the others' running sums, and then the counters of those whose sum has changed. It adds
// the increase to its open regions. Each region pays for those reads with its events and its time, so one that is
// entered too often gives up, and the step around it does not.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "tool/counting/tally.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

struct RegionNode;

struct ListedTally {
  const Tally* tally = nullptr;
  const RegionNode* region = nullptr;
  Id identity = 0;  // The same for any thread's counter of the same thing in the same region.
  const ListedTally* older = nullptr;
};

// What a thread lets the others read.
struct ThreadWork {
  Activity activity;
  SharedList<ListedTally> tallies;
  const ThreadWork* older = nullptr;
};

// What some threads may still spend on following others.
struct Allowance {
  // Each depth of regions has its own, so that inner ones leave room for a step around them.
  struct AtDepth {
    std::atomic<std::int64_t> pairs{0};
    std::atomic<std::int64_t> reads{1 << 22};  // Beyond those that a region's entries pay for.
  };

  Allowance(std::int64_t pairs, std::int64_t counters) : watched(counters) {
    for (AtDepth& left : at_depth) left.pairs = pairs;
  }

  std::array<AtDepth, limits::followed_depth> at_depth;
  std::atomic<std::int64_t> watched;
};

// If each thread of a pool followed every other, the cost would grow with the square of their number. So only the
// first thread, which started Kokkos and mostly runs the time loop, has an allowance of its own.
struct ThreadList {
  std::atomic<const ThreadWork*> newest{nullptr};
  Allowance of_first{limits::first_threads_pairs, INT64_MAX};
  Allowance of_rest{limits::later_threads_pairs, limits::watched_counters};
};

class OtherThreads {
 public:
  struct Increase {
    const ListedTally* source;
    std::uint64_t count;
    std::uint64_t amount;
  };
  struct News {
    std::vector<Increase> increases;
    Ticks timed = 0;
    std::uint64_t unwanted = 0;
    std::size_t reads = 0;  // What it cost to find out.
  };

  void join(ThreadList& threads, ThreadWork& own) noexcept;
  bool exist() const noexcept {
    return list_ != nullptr && (own_->older != nullptr || list_->newest.load(std::memory_order_relaxed) != own_);
  }

  // What they have done since the last call. It reads the counters of only those whose signature has changed. It
  // throws bad_alloc past the allowance too.
  const News& news();

  // These two need `join`. The threads that share an allowance also share what an event pays for.
  Allowance& allowance() const noexcept { return own_->older == nullptr ? list_->of_first : list_->of_rest; }
  std::size_t sharers() const noexcept { return own_->older == nullptr ? 1 : threads_.size() - 1; }

 private:
  struct SeenTally {
    const ListedTally* source;
    std::uint64_t count = 0;
    std::uint64_t amount = 0;
  };
  struct SeenThread {
    const ThreadWork* work;
    std::uint64_t signature = 0;
    Ticks timed = 0;
    std::uint64_t unwanted = 0;
    const ListedTally* newest = nullptr;
    std::vector<SeenTally> tallies = {};
  };

  void read_tallies(SeenThread& thread);

  ThreadList* list_ = nullptr;
  const ThreadWork* own_ = nullptr;
  const ThreadWork* newest_ = nullptr;
  std::vector<SeenThread> threads_;
  News news_;
};

}  // namespace kstat::tool
