#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "tool/counting/clock.hpp"

namespace kstat::tool {

// Kokkos's profile sections: named timers that may overlap, and that any thread may start or stop.
class Sections {
 public:
  std::uint32_t create(const std::string& name);
  // Returns its name if it was not running already.
  const std::string* start(std::uint32_t id, Ticks now);
  void stop(std::uint32_t id, Ticks now);
  void destroy(std::uint32_t id, Ticks now);

  // Adds one region to the run for each name.
  void add_to(Run& run, const Clock::Reading& clock) const;

 private:
  struct Total {
    std::uint64_t entries = 0;
    Ticks ticks = 0;
    bool left_open = false;
  };
  struct Timer {
    std::map<std::string, Total>::iterator total;
    std::optional<Ticks> since;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Total> totals_;
  std::map<std::uint32_t, Timer> timers_;
  std::uint32_t next_id_ = 0;
  std::size_t name_bytes_ = 0;
  std::uint64_t past_limit_ = 0;
};

}  // namespace kstat::tool
