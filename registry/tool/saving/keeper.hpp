#pragma once

#include "profile/profile.hpp"

namespace kstat::tool {

class Session;

// Keeps a session's file up to date, with one thread for snapshots and one for `kstat ctl`. Its code runs in the
// library's twin where there is one. So every call is virtual, and no memory changes owner across one.
//
// With no twin, a first thread would make the program's malloc lock. So until the program starts one itself, the keeper
// starts none, and works in turns that it asks for through `next_turn`.
class Keeper {
 public:
  // Serves `kstat ctl`. It runs on the twin's thread, so it must not call the C library.
  using Pause = void (*)(bool paused) noexcept;

  // Null, after a line on stderr, if nothing can be saved. It starts the threads, and is never destroyed.
  static Keeper* make(const Session& session, Pause pause);

  virtual void stop_threads() noexcept = 0;
  // Does what the threads would have done by now.
  virtual void take_turn() noexcept = 0;
  // Each saves a snapshot. The first waits only a few seconds for a slow disk.
  virtual void save_first() noexcept = 0;
  virtual void flush() noexcept = 0;
  // Stops the threads and saves, unless nothing has been launched since the last call.
  virtual void finish(Ending ending) noexcept = 0;
  // The same for a signal handler, whose thread may hold the program's locks, and have little stack. The threads stay.
  virtual void finish_from_handler(Ending ending) noexcept = 0;
  // For a Kokkos that starts after another has finalized. It does nothing unless the session had finished.
  virtual void reopen() noexcept = 0;

  // Held across a fork, so that the child finds no lock of SQLite's or of the twin's malloc taken.
  virtual void lock() noexcept = 0;
  virtual void unlock() noexcept = 0;

 protected:
  ~Keeper() = default;
};

}  // namespace kstat::tool
