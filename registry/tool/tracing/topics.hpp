// The kernels and names that the timeline and the bridges show, each described once for the whole process.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "bridges/bridge.hpp"
#include "tool/counting/kernel_table.hpp"
#include "tool/limits.hpp"

namespace kstat::tool {

struct Topic {
  EventKind kind;
  std::string name, mechanism, summary, functor;
  bridges::Subject subject{};  // It points into those.
  std::array<void*, limits::bridges.size()> handles{};
  std::atomic<bool> was_launched{false};
};

// A call takes a lock, so each thread keeps what it gets. No topic is ever freed.
class Topics {
 public:
  explicit Topics(const std::vector<bridges::Bridge*>& bridges) : bridges_(bridges) {}

  Topic& of_kernel(const LaunchCounter& counter);
  // Past the limit, all new names share the topic of limits::overflow_label.
  Topic& named(EventKind kind, std::string_view name);

 private:
  template <class Describe>
  Topic& find(EventKind kind, Id id, Describe describe);

  const std::vector<bridges::Bridge*>& bridges_;
  std::mutex mutex_;
  std::map<std::pair<EventKind, Id>, Topic> topics_;
};

// Printable, and no longer than any profiler takes.
std::string fit_for_profilers(std::string_view text);

}  // namespace kstat::tool
