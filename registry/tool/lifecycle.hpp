// The one session of this process, through start, fork, thread exit and process exit. Nothing here is ever destroyed,
// since events can arrive from the application's last destructors.
#pragma once

#include <atomic>

#include "tool/session.hpp"

namespace kstat::tool {

// Between Kokkos's init and finalize, and only with a session.
extern std::atomic<bool> listening_to_kokkos;

// Null until this thread's first event. It is declared `__thread` so that reading it needs no initialisation check.
extern __thread Recorder* this_threads_recorder;

// Starts the session at the first call. Null if recording is off or could not start.
Session* start_session() noexcept;

// Null if none has started.
Session* current_session() noexcept;

void finish_session(Ending ending) noexcept;

Recorder* acquire_recorder();

// Null if there is no session.
inline Recorder* recorder() {
  Recorder* const mine = this_threads_recorder;
  return mine != nullptr ? mine : acquire_recorder();
}

}  // namespace kstat::tool
