#include "tool/lifecycle.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <utility>

#include "tool/program.hpp"
#include "tool/say.hpp"
#include "tool/stderr.hpp"

namespace kstat::tool {

__thread Recorder* this_threads_recorder = nullptr;

namespace {

std::mutex starting;
std::atomic<bool> tried{false};  // Set once `session` is.
std::atomic<Session*> session{nullptr};
Session* parent_session = nullptr;  // In the child of a fork.
std::atomic<bool> bridges_are_paused{false};
sigset_t signals_before_fork;  // Guarded by `starting`.
pthread_key_t recorder_key;
__thread Ranges* this_threads_ranges = nullptr;

// After pthread_exit in main the process ends with its last thread, which must not be one of the library's.
void release_recorder(void* entry) {
  if (Ranges* const open = std::exchange(this_threads_ranges, nullptr)) open->close_all();
  this_threads_recorder = nullptr;
  recorders_by_thread.leave();
  static_cast<RecorderPool::Pooled*>(entry)->release();
  Session* const current = session;
  if (current != nullptr && syscall(SYS_gettid) == getpid()) current->keeper().stop_threads();
}

// No handler runs until the fork is done, since one that called exit would wait for these locks.
void before_fork() {
  const sigset_t before = block_all_signals();
  starting.lock();
  signals_before_fork = before;
  if (Session* const current = session) current->keeper().lock();
}

void end_fork() {
  const sigset_t before = signals_before_fork;
  starting.unlock();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void after_fork() {
  if (Session* const current = session) current->keeper().unlock();
  end_fork();
}

// Most children exec at once, so a child gets a session, and a file, only at its own first event.
void after_fork_in_child() {
  if (Session* const inherited = session.exchange(nullptr)) {
    parent_session = inherited;
    tried = false;
  }
  this_threads_recorder = nullptr;
  this_threads_ranges = nullptr;
  recorders_by_thread.clear();
  pthread_setspecific(recorder_key, nullptr);
  Stderr::get().leave_to_parent();
  end_fork();
}

void pause_counting(bool paused) noexcept {
  if (paused) {
    state::bits |= state::paused;
  } else {
    state::bits &= static_cast<std::uint8_t>(~state::paused);
  }
}

// Only the program's threads may call a profiler, so the bridges hear of `kstat ctl` at the next event.
void tell_bridges_of_pause() {
  const bool paused = (state::now() & state::paused) != 0;
  if (bridges_are_paused.load(std::memory_order_relaxed) == paused) return;
  const Session* const current = session;
  if (current == nullptr || current->observers() == nullptr || bridges_are_paused.exchange(paused) == paused) return;
  for (bridges::Bridge* bridge : current->observers()->bridges()) bridge->set_paused(paused);
}

// exit frees memory. So if a signal came during malloc, a program with threads of its own can hang before the
// library's destructor saves.
void before_exit_frees(int /*status*/, void* /*data*/) {
  if (is_in_signal_handler()) finish_session(Ending::exited);
}

// The profilers' clients do not work in a child of fork.
Session* make_session() {
  if (parent_session != nullptr) {
    Process process = parent_session->process();
    process.pid = static_cast<std::uint32_t>(getpid());
    process.is_fork = true;
    Settings settings = parent_session->settings();
    settings.bridges.clear();
    settings.notes_pointers = false;  // It would take its parent's allocations for other memory.
    auto child = std::make_unique<Session>(std::move(settings), std::move(process), parent_session);
    return child->start_keeper(pause_counting) ? child.release() : nullptr;
  }
  Settings settings = read_settings(notify);
  if (settings.mode == Mode::off) return nullptr;
  int failure = pthread_key_create(&recorder_key, release_recorder);
  if (failure == 0) failure = pthread_atfork(before_fork, after_fork, after_fork_in_child);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
  auto first = std::make_unique<Session>(std::move(settings), this_process(), nullptr);
  pause_counting(first->settings().starts_paused);
  if (!first->start_keeper(pause_counting)) return nullptr;
  if (first->observers() != nullptr) state::bits |= state::relayed;
  if (!first->settings().regions.empty()) state::bits |= state::selective;
  if (first->pointers() != nullptr) state::bits |= state::pointing;
  static_cast<void>(on_exit(before_exit_frees, nullptr));
  return first.release();
}

// Runs after the application's atexit handlers and destructors, which may launch kernels or finalize Kokkos.
__attribute__((destructor)) void at_exit() {
  finish_session(Ending::exited);
  Stderr::write_held_lines();
}

}  // namespace

Session* start_session() noexcept {
  if (tried || is_static_program()) return session;
  const QuietScope quiet;
  const AllSignalsBlocked blocked;
  Stderr::get();  // Before the program can open more files.
  const std::lock_guard lock(starting);
  try {
    if (!tried) session = make_session();
    tell_bridges_of_pause();
  } catch (const std::exception& error) {
    say(error.what(), "; nothing will be recorded");
  }
  tried = true;
  return session;
}

Session* current_session() noexcept { return session; }

void finish_session(Ending ending) noexcept {
  Session* const current = session;
  // A child made by clone or _Fork ran no fork handler, and still holds its parent's session.
  if (current == nullptr || current->process().pid != static_cast<std::uint32_t>(getpid())) return;
  if (is_in_signal_handler()) return current->keeper().finish_from_handler(ending);
  if (this_threads_ranges != nullptr && ending == Ending::finalized) this_threads_ranges->close_all();
  current->finish(ending);
}

void reopen_session() noexcept {
  if (Session* const current = session) current->keeper().reopen();
}

void set_paused(bool paused) noexcept {
  if (start_session() == nullptr) return;
  pause_counting(paused);
  tell_bridges_of_pause();
}

Ranges* ranges() {
  if ((state::now() & state::relayed) == 0) return nullptr;
  tell_bridges_of_pause();
  if (this_threads_ranges != nullptr) return this_threads_ranges;
  Session* const current = start_session();
  if (current == nullptr || current->observers() == nullptr) return nullptr;
  Recorder& mine = *recorder();
  Ranges*& kept = static_cast<RecorderPool::Pooled*>(pthread_getspecific(recorder_key))->ranges;
  if (kept == nullptr) kept = new Ranges(*current->observers(), mine);
  return this_threads_ranges = kept;
}

Recorder* acquire_recorder() {
  Session* const current = start_session();
  if (current == nullptr) return nullptr;
  RecorderPool::Pooled& entry = current->recorders().acquire(current->clock());
  pthread_setspecific(recorder_key, &entry);
  if (current->clock().is_fast()) recorders_by_thread.claim(entry.recorder);
  return this_threads_recorder = &entry.recorder;
}

}  // namespace kstat::tool
