#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kstat {

// Calls `work(i)` for each i below `count`, on a few threads. It throws what any call threw.
template <class Work>
void in_parallel(std::size_t count, const Work& work) {
  constexpr std::size_t most_threads = 4;  // A login node is shared.
  std::atomic<std::size_t> next = 0;
  const auto take_all = [&] {
    for (std::size_t i = 0; (i = next++) < count;) work(i);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>({count, most_threads, std::thread::hardware_concurrency()})) {
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_all));
  }
  take_all();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace kstat
