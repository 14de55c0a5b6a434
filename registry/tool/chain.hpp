// Another Kokkos tool, which gets every event as if it were loaded alone.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "tool/event_set.hpp"

namespace kstat::tool {

// From the IDs that Kokkos got to those that the other tool gave. Its own need not be unique.
class ForeignIds {
 public:
  void add(std::uint64_t ours, std::uint64_t theirs) noexcept;
  std::optional<std::uint64_t> find(std::uint64_t ours, bool for_the_last_time) noexcept;

 private:
  std::mutex mutex_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> pairs_;
};

class Chain {
 public:
  // The tool of KSTAT_CHAIN, or else the one after kstat in KOKKOS_TOOLS_LIBS. Null if there is none; one that does
  // not load gets a line. It is loaded at the first call, and lasts as long as the process.
  static Chain* get() noexcept;

  // A call that the tool makes of its own kokkosp_ functions binds to kstat's, which were loaded first. While this is
  // true, such a call belongs to that tool alone.
  static bool is_calling() noexcept { return calling; }

  template <class Function, class... Arguments>
  void call(Function* EventSet::*callback, Arguments... arguments) const {
    if (tool_.*callback == nullptr) return;
    const Calling scope;
    (tool_.*callback)(arguments...);
  }

  // Its place in KOKKOS_TOOLS_LIBS, by which some tools find the next.
  int position() const { return position_; }

  ForeignIds launches;
  ForeignIds sections;

 private:
  struct Calling {
    bool before = std::exchange(calling, true);
    ~Calling() { calling = before; }
  };

  static Chain* load();

  static __thread bool calling;
  EventSet tool_{};
  int position_ = 0;
};

}  // namespace kstat::tool
