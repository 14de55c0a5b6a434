#include "tool/snapshots.hpp"

#include <algorithm>
#include <csignal>

namespace kstat::tool {
namespace {

using namespace std::chrono_literals;

// A new thread inherits its parent's mask, and so has no moment in which it could take the application's signals.
class AllSignalsBlocked {
 public:
  AllSignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  AllSignalsBlocked(const AllSignalsBlocked&) = delete;
  AllSignalsBlocked& operator=(const AllSignalsBlocked&) = delete;
  ~AllSignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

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
