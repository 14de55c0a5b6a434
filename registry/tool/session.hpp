#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "tool/counting/recorder_pool.hpp"
#include "tool/counting/sections.hpp"
#include "tool/listener.hpp"
#include "tool/pointers.hpp"
#include "tool/saving/saver.hpp"
#include "tool/saving/snapshots.hpp"
#include "tool/settings.hpp"
#include "tool/tracing/observers.hpp"

namespace kstat::tool {

// The recording of one process.
class Session {
 public:
  Session(Settings settings, Process process);

  // `answer` is for the requests of `kstat ctl`.
  void start_threads(std::function<std::string(const std::string&)> answer);
  void stop_threads();
  bool has_had_threads() const noexcept {
    return !process_.is_fork && (settings_.takes_control || settings_.flush != std::chrono::milliseconds(0));
  }
  // Saves a snapshot now. Returns the file, or nothing if that failed.
  std::optional<std::filesystem::path> flush() noexcept { return save(Ending::running); }
  // Stops the threads and saves, unless nothing has been launched since the last call.
  void finish(Ending ending);
  // The same for a signal handler, whose own thread can neither allocate nor wait for ever. The threads stay.
  void finish_from_handler(Ending ending) noexcept;
  // For a Kokkos that starts after another has finalized. False if the session had not finished.
  bool reopen();
  // Call before recording a launch. The first call saves a file, so that a report can name a process that dies early.
  void expect_launch() noexcept {
    if (!has_launched_.load(std::memory_order_relaxed) && !has_launched_.exchange(true)) save_first();
  }

  // Held by whoever saves. A fork takes it, so that the child finds no lock of SQLite's taken.
  std::mutex& saving() noexcept { return saving_; }

  const Settings& settings() const noexcept { return settings_; }
  const Process& process() const noexcept { return process_; }
  const Clock& clock() const noexcept { return clock_; }
  RecorderPool& recorders() noexcept { return recorders_; }
  // Null if there is neither a timeline nor a bridge.
  Observers* observers() const noexcept { return observers_.get(); }
  // Null unless KSTAT_POINTERS is set.
  Pointers* pointers() const noexcept { return pointers_.get(); }
  Sections& sections() noexcept { return sections_; }

  std::atomic<Version> kokkos_version{0};
  std::atomic<bool> fenced{false};
  std::atomic<bool> hears_fences{true};
  std::atomic<bool> is_behind_tool{false};
  std::atomic<std::uint64_t> unknown_ids{0};
  std::atomic<std::uint64_t> lost_events{0};

 private:
  void save_first() noexcept;
  std::uint64_t launches() const;
  void say_limits(const Run& run);
  Profile collect(Ending ending) const;
  std::optional<std::filesystem::path> save(Ending ending) noexcept;

  Settings settings_;
  Process process_;
  Module executable_;
  std::uint64_t start_ns_;
  Id run_id_;
  Clock clock_;
  RecorderPool recorders_;
  Sections sections_;
  std::unique_ptr<Observers> observers_;
  std::unique_ptr<Pointers> pointers_;
  std::mutex saving_;
  Saver saver_;
  Ending ending_ = Ending::running;
  std::atomic<Ending> ending_of_snapshots_{Ending::running};
  std::atomic<bool> was_saved_by_copy_{false};  // Another save would take the copy's file for a stranger's.
  std::atomic<bool> has_launched_{false};
  std::uint64_t launches_at_end_ = 0;
  std::set<std::string_view> said_limits_;
  std::atomic<bool> said_failure_{false};
  std::mutex stopping_;  // Held while the snapshot thread is ended, and while it is used.
  std::atomic<Snapshots*> snapshots_{nullptr};
  std::atomic<Listener*> listener_{nullptr};
};

}  // namespace kstat::tool
