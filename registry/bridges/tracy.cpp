// The Tracy profiler.
#include <tracy/TracyC.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "bridges/bridge.hpp"

// Without it, Tracy's macros are empty.
#ifndef TRACY_ENABLE
#error "The bridge needs a Tracy client that was built with TRACY_ENABLE"
#endif

// Null unless the client was built with TRACY_FIBERS.
extern "C" {
// NOLINTBEGIN(readability-*)
__attribute__((weak, visibility("default"))) void ___tracy_fiber_enter(const char* fiber);
__attribute__((weak, visibility("default"))) void ___tracy_fiber_leave();
// NOLINTEND(readability-*)
}

namespace kstat::bridges {
namespace {

using Location = ___tracy_source_location_data;

// The viewer takes 32,768, and the program may have some of its own.
constexpr int most_locations = 16'384;
constexpr std::size_t most_lanes = 64;
constexpr Location shared_location{"kstat", "past kstat's limit on source locations", "Kokkos", 0, 0};

// This thread's open zones. What a context holds depends on Tracy's version and build, so it is kept whole.
struct Zone {
  TracyCZoneCtx context;
  std::chrono::steady_clock::time_point start;  // For its throughput.
};
thread_local std::array<Zone, 1024> zones;
thread_local std::size_t depth = 0;

void add_text(TracyCZoneCtx zone, const char* text) {
  if (*text != 0) {
    TracyCZoneText(zone, text, std::strlen(text));
  }
}

class Tracy final : public Bridge {
 public:
  explicit Tracy(bool detail) : detail_(detail) {
    const char* const no_exit = std::getenv("TRACY_NO_EXIT");  // NOLINT(concurrency-mt-unsafe)
    waits_for_viewer_ = no_exit != nullptr && *no_exit == '1';
  }

  void* prepare(const Subject& subject) noexcept override {
    if (locations_ == most_locations) return nullptr;
    ++locations_;
    return new (std::nothrow)
        Location{subject.name, *subject.summary != 0 ? subject.summary : subject.kind, "Kokkos", 0, subject.colour};
  }

  Token push(const Range& range) noexcept override {
    if (!is_heard() || depth == zones.size()) return 0;
    const TracyCZoneCtx context = begin_zone(range);
    if (context.active == 0) return 0;
    if (detail_) describe(context, range.subject);
    zones[depth++] = {context, detail_ ? std::chrono::steady_clock::now() : std::chrono::steady_clock::time_point()};
    return 1;
  }

  void pop(const Range& range, Token /*token*/) noexcept override {
    const Zone& zone = zones[--depth];
    if (detail_ && range.amount != 0) add_throughput(zone.context, range, zone.start);
    TracyCZoneEnd(zone.context);
  }

  // Without fibers, a set of frames is what gives a range a row of its own.
  Token start(const Range& range) noexcept override {
    if (!is_heard()) return 0;
    std::size_t free = 0;
    for (const Lane& lane : lanes_) {
      if (!has_fibers() && lane.subject == &range.subject) return 0;  // Frames of one name must not overlap.
    }
    while (free < lanes_.size() && lanes_[free].subject != nullptr) ++free;
    if (free == lanes_.size()) return 0;
    Lane& lane = lanes_[free];
    lane.subject = &range.subject;
    if (has_fibers()) {
      if (lane.name[0] == 0) std::snprintf(lane.name.data(), lane.name.size(), "Kokkos sections %02zu", free + 1);
      ___tracy_fiber_enter(lane.name.data());
      lane.zone = begin_zone(range);
      ___tracy_fiber_leave();
    } else {
      TracyCFrameMarkStart(range.subject.name);
    }
    return free + 1;
  }

  void stop(const Range& range, Token token) noexcept override {
    Lane& lane = lanes_[token - 1];
    lane.subject = nullptr;
    if (!has_fibers()) {
      TracyCFrameMarkEnd(range.subject.name);
      return;
    }
    ___tracy_fiber_enter(lane.name.data());
    TracyCZoneEnd(lane.zone);
    ___tracy_fiber_leave();
  }

  void mark(const char* text) noexcept override {
    if (is_heard()) {
      TracyCMessage(text, std::strlen(text));
    }
  }

 private:
  // A range takes the first free one, so their order is the same in each run.
  struct Lane {
    const Subject* subject = nullptr;
    std::array<char, 40> name{};
    TracyCZoneCtx zone{};
  };

  static bool has_fibers() { return &___tracy_fiber_enter != nullptr; }

  // With no viewer the client queues without end, which only a user who set TRACY_NO_EXIT wants.
  bool is_heard() const { return waits_for_viewer_ || TracyCIsConnected != 0; }

  // Tracy has no macro for a source location that is made at run time.
  static TracyCZoneCtx begin_zone(const Range& range) {
    if (range.handle != nullptr) return ___tracy_emit_zone_begin(static_cast<const Location*>(range.handle), 1);
    const TracyCZoneCtx zone = ___tracy_emit_zone_begin(&shared_location, 1);
    TracyCZoneName(zone, range.subject.name, std::strlen(range.subject.name));
    TracyCZoneColor(zone, range.subject.colour);
    return zone;
  }

  static void describe(TracyCZoneCtx zone, const Subject& subject) {
    add_text(zone, subject.summary);
    add_text(zone, subject.functor);
  }

  static void add_throughput(TracyCZoneCtx zone, const Range& range, std::chrono::steady_clock::time_point start) {
    const auto nanoseconds = static_cast<std::uint64_t>((std::chrono::steady_clock::now() - start).count()) + 1;
    const auto rate = static_cast<std::uint64_t>(__uint128_t{range.amount} * 1'000'000'000 / nanoseconds);
    const char* const unit = *range.subject.kind == 'k' ? "iterations" : "bytes";
    std::array<char, 96> text{};
    std::snprintf(text.data(), text.size(), "%ju %s, %ju %s/s", std::uintmax_t{range.amount}, unit,
                  std::uintmax_t{rate}, unit);
    add_text(zone, text.data());
  }

  bool detail_;
  bool waits_for_viewer_;
  int locations_ = 0;
  std::array<Lane, most_lanes> lanes_{};
};

}  // namespace
}  // namespace kstat::bridges

kstat::bridges::Bridge* kstat_make_bridge(kstat::bridges::Options* options) {
#ifdef TRACY_MANUAL_LIFETIME
  // Any other call would crash in the client.
  if (TracyCIsStarted == 0) {
    options->failure = "Tracy's client has TRACY_MANUAL_LIFETIME, and the program has not started it";
    return nullptr;
  }
#endif
  static kstat::bridges::Tracy bridge(options->detail);
  return &bridge;
}
