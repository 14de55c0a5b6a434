#include "tool/saving/snapshots.hpp"

#include <algorithm>

namespace kstat::tool {

using namespace std::chrono_literals;

std::chrono::milliseconds snapshot_gap(std::optional<std::chrono::milliseconds> setting, unsigned index,
                                       std::uint64_t stagger) {
  const std::chrono::milliseconds growing = std::min<std::chrono::seconds>(10s * (1U << std::min(index, 6U)), 10min);
  const std::chrono::milliseconds longest = setting.value_or(growing);
  return longest - longest * static_cast<std::int64_t>(stagger % 1024) / 4096;
}

Snapshots::Snapshots(std::optional<std::chrono::milliseconds> setting, std::uint64_t stagger,
                     std::function<void()> save)
    : thread_("kstat-snapshot", [this, setting, stagger, save = std::move(save)] {
        auto last = std::chrono::steady_clock::now();
        for (unsigned index = 0; wait_until(last + snapshot_gap(setting, index, stagger));) {
          if (taken_ == answered_) {  // A save that was asked for does not move the schedule.
            last = std::chrono::steady_clock::now();
            ++index;
          }
          save();
        }
      }) {}

Snapshots::~Snapshots() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  wake_.notify_all();
}

bool Snapshots::wait_until(std::chrono::steady_clock::time_point time) {
  std::unique_lock lock(mutex_);
  answered_ = taken_;
  wake_.notify_all();
  wake_.wait_until(lock, time, [this] { return stop_ || asked_ != taken_; });
  taken_ = asked_;
  return !stop_;
}

bool Snapshots::save_within(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  const unsigned mine = ++asked_;
  wake_.notify_all();
  return wake_.wait_for(lock, patience, [&] { return answered_ >= mine; });
}

}  // namespace kstat::tool
