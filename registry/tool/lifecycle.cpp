#include "tool/lifecycle.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "support/control.hpp"
#include "tool/program.hpp"
#include "tool/say.hpp"

namespace kstat::tool {

__thread Recorder* this_threads_recorder = nullptr;

namespace {

std::mutex starting;
std::atomic<bool> tried{false};  // Set once `session` is.
std::atomic<Session*> session{nullptr};
Session* parent_session = nullptr;  // In the child of a fork.
pthread_key_t recorder_key;
__thread Ranges* this_threads_ranges = nullptr;

// After pthread_exit in main the process ends with its last thread, which must not be one of the library's.
void release_recorder(void* entry) {
  if (Ranges* const open = std::exchange(this_threads_ranges, nullptr)) open->close_all();
  this_threads_recorder = nullptr;
  recorders_by_thread.leave();
  static_cast<RecorderPool::Pooled*>(entry)->release();
  Session* const current = session;
  if (current != nullptr && syscall(SYS_gettid) == getpid()) current->stop_threads();
}

void before_fork() {
  starting.lock();
  if (Session* const current = session) current->saving().lock();
}

void after_fork() {
  if (Session* const current = session) current->saving().unlock();
  starting.unlock();
}

// Most children exec at once, so a child gets a session, and a file, only at its own first event.
void after_fork_in_child() {
  after_fork();
  if (Session* const inherited = session.exchange(nullptr)) {
    parent_session = inherited;
    tried = false;
  }
  this_threads_recorder = nullptr;
  this_threads_ranges = nullptr;
  recorders_by_thread.clear();
  pthread_setspecific(recorder_key, nullptr);
}

void pause(const Session& current, bool paused) {
  const std::uint8_t before =
      paused ? state::bits.fetch_or(state::paused) : state::bits.fetch_and(static_cast<std::uint8_t>(~state::paused));
  if (current.observers() == nullptr || ((before & state::paused) != 0) == paused) return;
  for (bridges::Bridge* bridge : current.observers()->bridges()) bridge->set_paused(paused);
}

std::string answer(const std::string& request) {
  if (request == "pause" || request == "resume") {
    set_paused(request == "pause");
    return reply_done + request + 'd';
  }
  if (request != "flush") return reply_failed + std::string("its libkstat.so does not know that request");
  const std::optional<std::filesystem::path> file = start_session()->flush();
  return file ? reply_done + file->string() : reply_failed + std::string("it could not save; see its stderr");
}

// Once a process has a second thread, malloc takes locks, and exit itself frees memory. So if the signal came during
// malloc, the process hangs before the library's destructor can save.
void before_exit_frees() {
  const Session* const current = session;
  if (current == nullptr || !current->has_had_threads() || !is_in_signal_handler()) return;
  finish_session(Ending::exited);
  write_line(
      "kstat: exit was called from a signal handler, which can hang beside kstat's threads; KSTAT_FLUSH=0 "
      "KSTAT_CONTROL=0 starts none\n");
}

// It is not safe to start a thread in a child, so it has no snapshots. Nor do the profilers' clients work there.
Session* make_session() {
  if (parent_session != nullptr) {
    Process process = parent_session->process();
    process.pid = static_cast<std::uint32_t>(getpid());
    process.is_fork = true;
    Settings settings = parent_session->settings();
    settings.bridges.clear();
    settings.notes_pointers = false;  // It would take its parent's allocations for other memory.
    auto* const child = new Session(std::move(settings), std::move(process));
    child->kokkos_version = parent_session->kokkos_version.load();
    child->fenced = parent_session->fenced.load();
    child->hears_fences = parent_session->hears_fences.load();
    child->is_behind_tool = parent_session->is_behind_tool.load();
    return child;
  }
  Settings settings = read_settings(notify);
  if (settings.mode == Mode::off) return nullptr;
  int failure = pthread_key_create(&recorder_key, release_recorder);
  if (failure == 0) failure = pthread_atfork(before_fork, after_fork, after_fork_in_child);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
  auto* const first = new Session(std::move(settings), this_process());
  if (first->observers() != nullptr) state::bits |= state::relayed;
  if (!first->settings().regions.empty()) state::bits |= state::selective;
  if (first->pointers() != nullptr) state::bits |= state::pointing;
  if (first->settings().starts_paused) pause(*first, true);
  first->start_threads(answer);
  static_cast<void>(std::atexit(before_exit_frees));
  return first;
}

// Runs after the application's atexit handlers and destructors, which may launch kernels or finalize Kokkos.
__attribute__((destructor)) void at_exit() { finish_session(Ending::exited); }

}  // namespace

Session* start_session() noexcept {
  if (tried || is_static_program()) return session;
  const QuietScope quiet;
  has_stderr();  // Before the program can open more files.
  const std::lock_guard lock(starting);
  try {
    if (!tried) session = make_session();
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
  if (is_in_signal_handler()) return current->finish_from_handler(ending);
  if (this_threads_ranges != nullptr && ending == Ending::finalized) this_threads_ranges->close_all();
  current->finish(ending);
}

// It saves at once, since the file says that the process has ended.
void reopen_session() noexcept {
  Session* const current = session;
  if (current == nullptr || !current->reopen()) return;
  current->flush();
  current->stop_threads();
  try {
    if (!current->process().is_fork) current->start_threads(answer);
  } catch (const std::exception& error) {
    say("there will be no snapshots: ", error.what());
  }
}

void set_paused(bool paused) noexcept {
  if (const Session* const current = start_session()) pause(*current, paused);
}

Ranges* ranges() {
  if ((state::now() & state::relayed) == 0) return nullptr;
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
