#pragma once

#include <atomic>

#include "tool/counting/recorder_pool.hpp"
#include "tool/counting/sections.hpp"
#include "tool/pointers.hpp"
#include "tool/saving/keeper.hpp"
#include "tool/settings.hpp"
#include "tool/tracing/observers.hpp"

namespace kstat::tool {

// The recording of one process.
class Session {
 public:
  // A child of fork has a `parent`.
  Session(Settings settings, Process process, const Session* parent);

  // False, after a line on stderr, if nothing can be saved.
  bool start_keeper(Keeper::Pause pause);
  Keeper& keeper() const noexcept { return *keeper_; }
  // Saves a snapshot now.
  void flush() noexcept;
  // The last save, but for one from a signal handler.
  void finish(Ending ending) noexcept;
  // Call before recording a launch. The first call saves a file, so that a report can name a process that dies early.
  void expect_launch() noexcept {
    if (!has_launched_.load(std::memory_order_relaxed) && !has_launched_.exchange(true)) save_first();
  }

  // For the keeper. These take no lock, so they work while any thread is stopped at any instruction.
  Profile collect(Ending ending) const;
  // Grows with each launch, and each forked worker.
  std::uint64_t progress() const;
  bool gave_up_on_launches() const;

  Id run_id() const noexcept { return run_id_; }
  std::uint64_t start_ns() const noexcept { return start_ns_; }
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
  // In memory that a process shares with all its forks, so that its file can say how many of them launched kernels.
  struct Family {
    Id founder;
    std::atomic<std::uint64_t> workers{0};
  };

  void save_first() noexcept;
  void look_at_modules() noexcept;
  std::uint64_t forked_workers() const;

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
  Family* family_;
  Keeper* keeper_ = nullptr;
  std::atomic<bool> has_launched_{false};
  std::atomic<Version> unknown_kokkos_{0};
};

}  // namespace kstat::tool
