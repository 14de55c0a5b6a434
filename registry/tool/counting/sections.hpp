#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "tool/counting/clock.hpp"
#include "tool/counting/shared.hpp"

namespace kstat::tool {

// Kokkos's profile sections: named timers that may overlap, and that any thread may start or stop.
class Sections {
 public:
  std::uint32_t create(const std::string& name);
  // Returns its name if it was not running already.
  const std::string* start(std::uint32_t id, Ticks now);
  void stop(std::uint32_t id, Ticks now);
  void destroy(std::uint32_t id, Ticks now);

  // Adds one region to the run for each name. It takes no lock, since a signal handler may have stopped its holder.
  void add_to(Run& run, const Clock::Reading& clock) const;

 private:
  struct Total {
    const std::string* name = nullptr;
    Counter entries;
    Shared<Ticks> ticks;
    const Total* older = nullptr;
  };
  struct Timer {
    Shared<Total*> total;
    Shared<Ticks> since;  // Zero unless it is running.
    const Timer* older = nullptr;
  };

  std::mutex mutex_;
  std::map<std::string, Total> totals_;
  std::deque<Timer> timer_storage_;
  std::map<std::uint32_t, Timer*> timers_;
  std::vector<Timer*> spare_timers_;
  std::uint32_t next_id_ = 0;
  std::size_t name_bytes_ = 0;
  SharedList<Total> all_totals_;
  SharedList<Timer> all_timers_;
  Counter past_limit_;
};

}  // namespace kstat::tool
