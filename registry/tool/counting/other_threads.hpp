// How one thread learns what the others have counted. They do nothing for it, and never wait for it.
#pragma once

#include <atomic>
#include <vector>

#include "tool/counting/tally.hpp"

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

// The newest of a process's threads.
using ThreadList = std::atomic<const ThreadWork*>;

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
    return list_ != nullptr && (own_->older != nullptr || list_->load(std::memory_order_relaxed) != own_);
  }

  // What they have done since the last call. It reads the counters of only those whose signature has changed.
  const News& news();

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

  const ThreadList* list_ = nullptr;
  const ThreadWork* own_ = nullptr;
  const ThreadWork* newest_ = nullptr;
  std::vector<SeenThread> threads_;
  News news_;
};

}  // namespace kstat::tool
