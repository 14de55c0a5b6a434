// The one session of this process, through start, fork, thread exit and process exit. Nothing here is ever destroyed,
// since events can arrive from the application's last destructors.
#pragma once

#include <atomic>

#include "tool/counting/thread_index.hpp"
#include "tool/session.hpp"
#include "tool/tracing/ranges.hpp"

namespace kstat::tool {

// One byte says what a callback has to do, so that the usual launch tests no more than that.
namespace state {
inline constexpr std::uint8_t listening = 1;  // Between Kokkos's init and finalize, and only with a session.
inline constexpr std::uint8_t relayed = 2;    // There are observers.
inline constexpr std::uint8_t paused = 4;
inline constexpr std::uint8_t selective = 8;  // KSTAT_REGIONS is set.
inline constexpr std::uint8_t pointing = 16;  // KSTAT_POINTERS is set.
inline constexpr std::uint8_t chained = 32;   // Another tool gets every event.
inline constexpr std::uint8_t behind = 64;    // Another tool passes events on, and Kokkos holds that one's IDs.

inline std::atomic<std::uint8_t> bits{0};
inline std::uint8_t now() noexcept { return bits.load(std::memory_order_relaxed); }
}  // namespace state

// Null until this thread's first event. It is declared `__thread` so that reading it needs no initialisation check.
extern __thread Recorder* this_threads_recorder;
// A faster way to the same recorder. It has most threads, but only if the clock is the fast one.
inline ThreadIndex recorders_by_thread;

// Starts the session at the first call. Null if recording is off or could not start.
Session* start_session() noexcept;

// Null if none has started.
Session* current_session() noexcept;

void finish_session(Ending ending) noexcept;
// Starts a finished session again. It does nothing to a running one.
void reopen_session() noexcept;

void set_paused(bool paused) noexcept;

Recorder* acquire_recorder();

// This thread's. Null if there are no observers.
Ranges* ranges();

inline Recorder* existing_recorder() noexcept {
  Recorder* const mine = recorders_by_thread.find();
  return mine != nullptr ? mine : this_threads_recorder;
}

// Null if there is no session.
inline Recorder* recorder() {
  Recorder* const mine = existing_recorder();
  return mine != nullptr ? mine : acquire_recorder();
}

}  // namespace kstat::tool
