#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <thread>
#include <vector>

namespace kstat {

inline std::size_t threads_for(std::size_t count) {
  constexpr std::size_t most_threads = 4;  // A login node is shared.
  return std::min<std::size_t>({count, most_threads, std::thread::hardware_concurrency()});
}

// Calls `work(i)` for each i below `count`, on a few threads. It throws what any call threw.
template <class Work>
void in_parallel(std::size_t count, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_all = [&] {
    for (std::size_t i = 0; (i = next++) < count;) work(i);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads_for(count)) {
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_all));
  }
  take_all();
  for (std::future<void>& helper : helpers) helper.get();
}

// Calls `use(input, result)` for each input in turn, where `result` is the future of `make(input)`. The next few are
// made meanwhile, on other threads.
template <class Input, class Make, class Use>
void with_results_ahead(const std::vector<Input>& inputs, const Make& make, const Use& use) {
  const std::size_t threads = threads_for(inputs.size());
  const auto policy = threads > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  std::deque<std::future<std::invoke_result_t<Make, Input>>> ahead;
  auto next = inputs.begin();
  for (const Input& input : inputs) {
    while (next != inputs.end() && ahead.size() < threads) ahead.push_back(std::async(policy, make, *next++));
    use(input, std::move(ahead.front()));
    ahead.pop_front();
  }
}

}  // namespace kstat
