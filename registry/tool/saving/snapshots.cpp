#include "tool/snapshots.hpp"

#include <algorithm>

#include "tool/say.hpp"

namespace kstat::tool {

using namespace std::chrono_literals;

std::chrono::milliseconds snapshot_gap(std::optional<std::chrono::milliseconds> setting, unsigned index,
                                       std::uint64_t stagger) {
  const std::chrono::milliseconds growing = std::min<std::chrono::seconds>(10s * (1U << std::min(index, 6U)), 10min);
  const std::chrono::milliseconds longest = setting.value_or(growing);
  return longest - longest * static_cast<std::int64_t>(stagger % 1024) / 4096;
}

Snapshots::Snapshots(std::optional<std::chrono::milliseconds> setting, std::uint64_t stagger,
                     std::function<void()> save) {
  const AllSignalsBlocked blocked;
  thread_ = std::thread([this, setting, stagger, save = std::move(save)] {
    pthread_setname_np(pthread_self(), "kstat-snapshot");
    auto last = std::chrono::steady_clock::now();
    for (unsigned index = 0; wait_until(last + snapshot_gap(setting, index, stagger)); ++index) {
      last = std::chrono::steady_clock::now();
      save();
    }
  });
}

Snapshots::~Snapshots() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

bool Snapshots::wait_until(std::chrono::steady_clock::time_point time) {
  std::unique_lock lock(mutex_);
  return !wake_.wait_until(lock, time, [this] { return stop_; });
}

}  // namespace kstat::tool
