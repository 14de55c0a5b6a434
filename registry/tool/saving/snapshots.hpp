#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "tool/saving/own_thread.hpp"

namespace kstat::tool {

// The wait before snapshot `index`. `stagger`, any number, shortens it by up to a quarter, so that ranks write apart.
std::chrono::milliseconds snapshot_gap(std::optional<std::chrono::milliseconds> setting, unsigned index,
                                       std::uint64_t stagger);

// A thread that calls `save` from time to time, for as long as this lives. It blocks all signals.
class Snapshots {
 public:
  Snapshots(std::optional<std::chrono::milliseconds> setting, std::uint64_t stagger, std::function<void()> save);
  Snapshots(const Snapshots&) = delete;
  Snapshots& operator=(const Snapshots&) = delete;
  ~Snapshots();

  // Has the thread save now. False if it has not done so in time. This allocates nothing.
  bool save_within(std::chrono::milliseconds patience);

 private:
  // False once it is time to stop.
  bool wait_until(std::chrono::steady_clock::time_point time);

  std::mutex mutex_;
  std::condition_variable wake_;
  bool stop_ = false;
  unsigned asked_ = 0;  // Calls of `save_within`, those that a save has begun after, and those that it has answered.
  unsigned taken_ = 0;
  unsigned answered_ = 0;
  OwnThread thread_;  // Last, so that it starts after the other members and ends before them.
};

}  // namespace kstat::tool
