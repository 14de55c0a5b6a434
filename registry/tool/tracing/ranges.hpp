// One thread's open ranges. Whatever order the events come in, the observers see ranges that nest.
#pragma once

#include <unordered_map>

#include "tool/counting/recorder.hpp"
#include "tool/tracing/observers.hpp"

namespace kstat::tool {

class Ranges {
 public:
  Ranges(Observers& observers, Recorder& recorder) : observers_(observers), recorder_(recorder) {}
  Ranges(const Ranges&) = delete;
  Ranges& operator=(const Ranges&) = delete;
  ~Ranges() { close_all(); }

  // A profiler needs the static info as the range begins. So where a record follows, the range waits for it.
  void begin_kernel(std::uint64_t id, Label& label, bool record_follows, bool is_wanted);
  void mark_kernel(std::uint64_t id, Info info, std::uint64_t iterations);
  void end_kernel(std::uint64_t id);

  void push(EventKind kind, std::string_view name, std::uint64_t amount, bool is_wanted);
  // Closes the innermost of this kind, and with it all that were left open inside.
  void pop(EventKind kind);
  void mark(std::string_view name);
  // An event with no duration, which goes to the timeline but not to the bridges.
  void add_moment(EventKind kind, std::string_view name, std::uint64_t amount);
  void close_all();

 private:
  struct Open : Observed {
    EventKind kind;
    bool is_wanted;
    std::uint64_t id = 0;
    Label* label = nullptr;
    bool is_waiting = false;
  };

  void close_kernels_ended_elsewhere();
  void announce_kernel(Open& open, Info info, std::uint64_t iterations);
  void announce(Open& open, const LaunchCounter* counter, bool is_first);
  void close(Open& open, bool is_cut);
  void close_from(std::size_t index);
  Topic& topic_named(EventKind kind, std::string_view name);

  Observers& observers_;
  Recorder& recorder_;
  std::vector<Open> open_;
  std::size_t regions_too_deep_ = 0;
  std::unordered_map<Id, Topic*> topics_;
  Timeline::Block* block_ = nullptr;
};

}  // namespace kstat::tool
