// The Tracy profiler.
#include <tracy/TracyC.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "bridges/bridge.hpp"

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

// When each zone of this thread began, for its throughput.
thread_local std::array<std::chrono::steady_clock::time_point, 64> starts;
thread_local std::size_t depth = 0;

Token token_of(TracyCZoneCtx zone) { return std::uint64_t{zone.id} << 32U | static_cast<std::uint32_t>(zone.active); }
TracyCZoneCtx zone_of(Token token) { return {static_cast<std::uint32_t>(token >> 32U), static_cast<int>(token & 1U)}; }

void add_text(TracyCZoneCtx zone, const char* text) {
  if (*text != 0) ___tracy_emit_zone_text(zone, text, std::strlen(text));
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
    if (!is_heard()) return 0;
    const TracyCZoneCtx zone = begin_zone(range);
    if (detail_ && zone.active != 0) {
      describe(zone, range.subject);
      if (depth++ < starts.size()) starts[depth - 1] = std::chrono::steady_clock::now();
    }
    return zone.active != 0 ? token_of(zone) : 0;
  }

  void pop(const Range& range, Token token) noexcept override {
    if (detail_ && --depth < starts.size() && range.amount != 0) add_throughput(zone_of(token), range, starts[depth]);
    ___tracy_emit_zone_end(zone_of(token));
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
      ___tracy_emit_frame_mark_start(range.subject.name);
    }
    return free + 1;
  }

  void stop(const Range& range, Token token) noexcept override {
    Lane& lane = lanes_[token - 1];
    lane.subject = nullptr;
    if (!has_fibers()) return ___tracy_emit_frame_mark_end(range.subject.name);
    ___tracy_fiber_enter(lane.name.data());
    ___tracy_emit_zone_end(lane.zone);
    ___tracy_fiber_leave();
  }

  void mark(const char* text) noexcept override {
    if (is_heard()) ___tracy_emit_message(text, std::strlen(text), 0);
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
  bool is_heard() const { return waits_for_viewer_ || ___tracy_connected() != 0; }

  static TracyCZoneCtx begin_zone(const Range& range) {
    if (range.handle != nullptr) return ___tracy_emit_zone_begin(static_cast<const Location*>(range.handle), 1);
    const TracyCZoneCtx zone = ___tracy_emit_zone_begin(&shared_location, 1);
    ___tracy_emit_zone_name(zone, range.subject.name, std::strlen(range.subject.name));
    ___tracy_emit_zone_color(zone, range.subject.colour);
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
  static kstat::bridges::Tracy bridge(options->detail);
  return &bridge;
}
