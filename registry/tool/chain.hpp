// Another Kokkos tool, which gets every event as if it were loaded alone.
#pragma once

#include <utility>

#include "tool/event_set.hpp"
#include "tool/foreign_ids.hpp"

namespace kstat::tool {

class Chain {
 public:
  // The tool of KSTAT_CHAIN, or else the one after kstat in KOKKOS_TOOLS_LIBS. Null if there is none; one that does
  // not load is named on stderr. It is loaded at the first call, and lasts as long as the process.
  static Chain* get() noexcept;
  // While this is true, a call of `get` would block.
  static bool is_loading() noexcept { return loading; }

  // A call that the tool makes of its own kokkosp_ functions binds to kstat's, which were loaded first. While this is
  // true, such a call belongs to that tool alone.
  static bool is_calling() noexcept { return calling; }

  // This thread's `is_calling`, for a caller that would otherwise pay twice to find it.
  static bool& calling_flag() noexcept { return calling; }

  template <class Function, class... Arguments>
  void call(Function* EventSet::*callback, Arguments... arguments) const {
    call(calling, callback, arguments...);
  }
  template <class Function, class... Arguments>
  __attribute__((always_inline)) void call(bool& flag, Function* EventSet::*callback, Arguments... arguments) const {
    if (tool_.*callback == nullptr) return;
    const Calling scope{flag};
    (tool_.*callback)(arguments...);
  }

  const EventSet& callbacks() const { return tool_; }

  // How far after kstat it is in KOKKOS_TOOLS_LIBS. Some tools find the next by their own place.
  int position() const { return position_; }

  LaunchIds launches;
  SectionIds sections;

 private:
  struct Calling {
    bool& flag;
    bool before = std::exchange(flag, true);
    ~Calling() { flag = before; }
  };

  static Chain* load();

  static inline __thread bool calling = false;
  static inline std::atomic<bool> loading{false};
  EventSet tool_{};
  int position_ = 0;
};

}  // namespace kstat::tool
