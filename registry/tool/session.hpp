#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "tool/listener.hpp"
#include "tool/observers.hpp"
#include "tool/recorder_pool.hpp"
#include "tool/saver.hpp"
#include "tool/sections.hpp"
#include "tool/settings.hpp"
#include "tool/snapshots.hpp"

namespace kstat::tool {

// The recording of one process.
class Session {
 public:
  Session(Settings settings, Process process);

  // `answer` is for the requests of `kstat ctl`.
  void start_threads(std::function<std::string(const std::string&)> answer);
  void stop_threads();
  // Saves a snapshot now. Returns the file, or nothing if that failed.
  std::optional<std::filesystem::path> flush() noexcept { return save(Ending::running); }
  // Stops the threads and saves, unless nothing has been launched since the last call.
  void finish(Ending ending);

  // Held by whoever saves. A fork takes it, so that the child finds no lock of SQLite's taken.
  std::mutex& saving() noexcept { return saving_; }

  const Settings& settings() const noexcept { return settings_; }
  const Process& process() const noexcept { return process_; }
  const Clock& clock() const noexcept { return clock_; }
  RecorderPool& recorders() noexcept { return recorders_; }
  // Null if there is neither a timeline nor a bridge.
  Observers* observers() const noexcept { return observers_.get(); }
  Sections& sections() noexcept { return sections_; }

  std::atomic<Version> kokkos_version{0};
  std::atomic<bool> fenced{false};
  std::atomic<std::uint64_t> unknown_ids{0};
  std::atomic<std::uint64_t> lost_events{0};

 private:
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
  std::mutex saving_;
  Saver saver_;
  Ending ending_ = Ending::running;
  std::uint64_t launches_at_end_ = 0;
  std::set<std::string_view> said_limits_;
  std::atomic<bool> said_failure_{false};
  std::atomic<Snapshots*> snapshots_{nullptr};
  std::atomic<Listener*> listener_{nullptr};
};

}  // namespace kstat::tool
