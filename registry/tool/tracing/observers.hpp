// All that wants to hear of each range as it happens: the timeline and the bridges.
#pragma once

#include <memory>

#include "tool/settings.hpp"
#include "tool/tracing/timeline.hpp"

namespace kstat::tool {

// A range as its observers know it. Without a topic, they were not told.
struct Observed {
  const Topic* topic = nullptr;
  std::uint64_t amount = 0;
  Timeline::TimedEvent* entry = nullptr;
  std::array<bridges::Token, limits::bridges.size()> tokens{};

  bridges::Range range(std::size_t bridge) const { return {topic->subject, topic->handles[bridge], amount}; }
};

class Observers {
 public:
  // Null if the settings ask for none, or for bridges alone and none loads. One that does not load is reported.
  static std::unique_ptr<Observers> make(const Settings& settings);

  const std::vector<bridges::Bridge*>& bridges() const { return bridges_; }
  Timeline* timeline() const { return timeline_.get(); }
  Topics& topics() { return topics_; }

  // Sections take a lock, as they do to be timed.
  void start_section(std::uint32_t id, std::string_view name, const Clock& clock);
  void stop_section(std::uint32_t id, const Clock& clock);

 private:
  std::vector<bridges::Bridge*> bridges_;
  std::unique_ptr<Timeline> timeline_;
  Topics topics_{bridges_};
  std::mutex sections_mutex_;
  std::map<std::uint32_t, Observed> sections_;
  Timeline::Block* sections_block_ = nullptr;
};

}  // namespace kstat::tool
