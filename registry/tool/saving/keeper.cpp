#include "tool/saving/keeper.hpp"

#include <sys/stat.h>

#include <clocale>
#include <mutex>
#include <set>

#include "store/sqlite.hpp"
#include "support/control.hpp"
#include "tool/listener.hpp"
#include "tool/saving/copy_of_process.hpp"
#include "tool/saving/fresh_heap.hpp"
#include "tool/saving/saver.hpp"
#include "tool/saving/snapshots.hpp"
#include "tool/saving/twin.hpp"
#include "tool/say.hpp"
#include "tool/session.hpp"
#include "tool/stderr.hpp"

namespace kstat::tool {
namespace {

// How long the program waits for a save that may never end, or that it can do without.
constexpr std::chrono::seconds longest_wait(5);
constexpr std::chrono::hours for_ever(24 * 365 * 100);
constexpr Ticks between_turns = 50'000'000;  // At most 50 ms.

// The folder has two links, and one for each thread.
bool has_other_threads() {
  struct stat tasks {};
  return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}

// For the time that one of the program's threads spends in the keeper.
struct Visit {
  // The twin's C library did not start this thread, and so has not given it a locale.
  Visit() noexcept {
    if (is_twin()) uselocale(LC_GLOBAL_LOCALE);
  }
  QuietScope quiet;
  AllSignalsBlocked blocked;
};

class FileKeeper final : public Keeper {
 public:
  FileKeeper(const Session& session, Pause pause)
      : session_(session), pause_(pause), saver_(session.settings().output, session.process(), session.start_ns()) {
    require_sqlite();
    start();
  }

  void stop_threads() noexcept override {
    const Visit visit;
    end_turns();
    delete listener_.exchange(nullptr);
    const std::lock_guard lock(stopping_);
    delete snapshots_.exchange(nullptr);
  }

  void take_turn() noexcept override {
    const Visit visit;
    const std::lock_guard lock(working_);
    next_turn = no_turn;
    if (!takes_turns_) return;
    if (may_start_threads()) return start_threads();
    try {
      if (Listener* const listener = listener_) listener->answer_waiting();
    } catch (const std::exception& error) {
      say("cannot answer kstat ctl: ", error.what());
    }
    if (std::chrono::steady_clock::now() >= next_snapshot_) {
      save_snapshot();
      plan_snapshot();
    }
    plan_turn();
  }

  void save_first() noexcept override { save_within(longest_wait); }
  void flush() noexcept override { save_within(for_ever); }

  void finish(Ending ending) noexcept override {
    const Visit visit;
    stop_threads();
    if (!was_saved_by_copy_) save(ending);
  }

  // Only the twin, or a copy with a fresh heap, is sure to need nothing that the interrupted code holds.
  void finish_from_handler(Ending ending) noexcept override {
    const Visit visit;
    const auto save_last = [](void* self) {
      if (static_cast<FileKeeper*>(self)->shares_heap_) switch_to_fresh_heap();
      static_cast<FileKeeper*>(self)->save_snapshot();
    };
    takes_turns_ = false;
    ending_of_snapshots_ = ending;
    Snapshots* const snapshots = snapshots_;
    if (snapshots == nullptr && !was_saved_by_copy_) was_saved_by_copy_ = run_in_copy(save_last, this, longest_wait);
    if (snapshots != nullptr ? snapshots->save_within(is_twin() ? for_ever : longest_wait) : was_saved_by_copy_.load())
      return;
    write_line("kstat: could not save from a signal handler; the file holds the last snapshot\n");
  }

  // It saves at once, since the file says that the process has ended.
  void reopen() noexcept override {
    const Visit visit;
    {
      const std::lock_guard lock(working_);
      ending_of_snapshots_ = Ending::running;
      const bool had_ended = std::exchange(ending_, Ending::running) != Ending::running;
      if (!was_saved_by_copy_.exchange(false) && !had_ended) return;
    }
    stop_threads();
    start();
    flush();
  }

  void lock() noexcept override { working_.lock(); }
  void unlock() noexcept override { working_.unlock(); }

 private:
  std::optional<std::chrono::milliseconds> snapshot_setting() const {
    const std::optional<std::chrono::milliseconds> setting = session_.settings().flush;
    return setting == std::chrono::milliseconds(0) ? for_ever : setting;
  }

  // A child of fork may start threads only in the twin, whose state at the fork is known.
  bool may_start_threads() const {
    return is_twin() || (!session_.process().is_fork && (!shares_heap_ || has_other_threads()));
  }

  void start() noexcept {
    const bool takes_control = session_.settings().takes_control;
    if (snapshot_setting() == for_ever && !takes_control) return;
    const std::lock_guard lock(working_);
    try {
      if (takes_control) listener_ = new Listener(working_, [this](const auto& text) { return answer(text); });
    } catch (const std::exception& error) {
      say("kstat ctl cannot reach this process: ", error.what());
    }
    if (may_start_threads()) return start_threads();
    plan_snapshot();
    takes_turns_ = true;
    plan_turn();
  }

  // The caller holds `working_`.
  void start_threads() noexcept {
    try {
      snapshots_ = new Snapshots(snapshot_setting(), session_.run_id(), [this] { save_snapshot(); });
      if (Listener* const listener = listener_) listener->start_thread();
    } catch (const std::exception& error) {
      delete listener_.exchange(nullptr);
      say("there may be no snapshots, and no kstat ctl: cannot start a thread: ", error.what());
    }
    takes_turns_ = false;
  }

  void plan_turn() const noexcept { next_turn = session_.clock().now() + between_turns; }

  void plan_snapshot() noexcept {
    next_snapshot_ =
        std::chrono::steady_clock::now() + snapshot_gap(snapshot_setting(), snapshots_planned_++, session_.run_id());
  }

  // It waits for a turn that another thread is taking.
  void end_turns() noexcept {
    if (!takes_turns_) return;
    const std::lock_guard lock(working_);
    takes_turns_ = false;
  }

  std::string answer(const std::string& request) {
    if (request == "pause" || request == "resume") {
      pause_(request == "pause");
      return reply_done + request + 'd';
    }
    if (request != "flush") return reply_failed + std::string("its libkstat.so does not know that request");
    return save(Ending::running) ? reply_done + saver_.path().string()
                                 : reply_failed + std::string("it could not save; see its stderr");
  }

  // The snapshot thread saves if there is one, since the caller may lack the 32 kB of stack that a save needs.
  void save_within(std::chrono::milliseconds time) noexcept {
    const Visit visit;
    const std::lock_guard lock(stopping_);
    if (Snapshots* const snapshots = snapshots_) {
      snapshots->save_within(time);
    } else {
      save_snapshot();
    }
  }

  void save_snapshot() noexcept { save(ending_of_snapshots_); }

  bool save(Ending ending) noexcept {
    const QuietScope quiet;
    const std::lock_guard lock(working_);
    try {
      ending = std::max(ending, ending_);
      if (ending != Ending::running) {
        const std::uint64_t so_far = session_.progress();
        if (ending == ending_ && so_far == progress_at_end_) return false;
        ending_ = ending;
        progress_at_end_ = so_far;
      }
      const Profile profile = session_.collect(ending);
      say_limits(profile.runs.begin()->second);
      return saver_.save(profile, ending != Ending::running);
    } catch (const std::exception& error) {
      if (!std::exchange(said_failure_, true)) say("cannot save: ", error.what());
      return false;
    }
  }

  // Limits are reported at a save, so that a launch never makes a system call.
  void say_limits(const Run& run) {
    const auto say_once = [&](bool reached, const char* line) {
      if (reached && said_limits_.insert(line).second) say(line);
    };
    say_once(run.notes.count(note::launches_past_limit) != 0,
             "past the limit on distinct kernels; the launches of further ones are counted under one label");
    say_once(run.notes.count(note::regions_past_limit) != 0,
             "past the limit on regions and sections; further ones are not timed, but their launches are counted");
    say_once(run.notes.count(note::operations_past_limit) != 0,
             "past the limit on distinct fences, copies and allocations; further ones are counted under one name");
    say_once(run.notes.count(note::events_past_limit) != 0,
             "the timeline is full; later events are counted, but not in it");
    say_once(session_.gave_up_on_launches(),
             "past the limit on launches in progress; the oldest are counted, but not timed");
    say_once(run.notes.count(note::lost_events) != 0, "out of memory; some events were not recorded");
  }

  const Session& session_;
  Pause pause_;
  const bool shares_heap_ = !is_twin() && !is_under_checker();  // A checker's malloc locks with threads or without.
  std::atomic<bool> takes_turns_{false};
  std::recursive_mutex working_;  // Held by whoever saves, allocates or may throw. It guards the next seven members.
  Saver saver_;
  Ending ending_ = Ending::running;
  std::uint64_t progress_at_end_ = 0;
  std::set<std::string_view> said_limits_;
  bool said_failure_ = false;
  std::chrono::steady_clock::time_point next_snapshot_;  // Both are only for turns.
  unsigned snapshots_planned_ = 0;
  std::atomic<Ending> ending_of_snapshots_{Ending::running};
  std::atomic<bool> was_saved_by_copy_{false};  // Another save would take the copy's file for a stranger's.
  std::mutex stopping_;                         // Held while the snapshot thread is ended, and while it is used.
  std::atomic<Snapshots*> snapshots_{nullptr};
  std::atomic<Listener*> listener_{nullptr};
};

Keeper* make_file_keeper(const Session& session, Keeper::Pause pause, Stderr& stream) noexcept {
  const Visit visit;
  Stderr::share(stream);
  try {
    return new FileKeeper(session, pause);
  } catch (const std::exception& error) {
    say(error.what(), "; nothing will be recorded");
    return nullptr;
  }
}

}  // namespace

Keeper* Keeper::make(const Session& session, Pause pause) {
  return in_twin(make_file_keeper)(session, pause, Stderr::get());
}

}  // namespace kstat::tool
