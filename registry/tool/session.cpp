#include "tool/session.hpp"

#include <sys/random.h>

#include "profile/ids.hpp"
#include "store/sqlite.hpp"
#include "tool/modules.hpp"
#include "tool/saving/collector.hpp"
#include "tool/saving/copy_of_process.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

// How long the program waits for another thread to save.
constexpr std::chrono::seconds patience(5);

// The ID has a random part, since two containers can share a host name and a process ID.
Id new_run_id(const Process& process, std::uint64_t start_ns) {
  std::uint64_t random = 0;
  [[maybe_unused]] const ssize_t size = getrandom(&random, sizeof(random), GRND_NONBLOCK);
  return Hasher().add(process.host).add(process.pid).add(start_ns).add(random).id();
}

}  // namespace

Session::Session(Settings settings, Process process)
    : settings_(std::move(settings)),
      process_(std::move(process)),
      executable_(executable_module()),
      start_ns_(nanoseconds_since_1970()),
      run_id_(new_run_id(process_, start_ns_)),
      saver_(settings_.output, process_, start_ns_) {
  require_sqlite();
  observers_ = Observers::make(settings_);
  if (settings_.notes_pointers) pointers_ = std::make_unique<Pointers>();
}

void Session::start_threads(std::function<std::string(const std::string&)> answer) {
  try {
    if (settings_.flush != std::chrono::milliseconds(0))
      snapshots_ = new Snapshots(settings_.flush, run_id_, [this] { save(ending_of_snapshots_); });
    if (settings_.takes_control) listener_ = new Listener(std::move(answer));
  } catch (const std::system_error& error) {
    say(std::string("cannot start a thread (") + error.what() + "); there may be no snapshots, and no kstat ctl");
  }
}

void Session::stop_threads() {
  delete listener_.exchange(nullptr);
  const std::lock_guard lock(stopping_);
  delete snapshots_.exchange(nullptr);
}

// The snapshot thread saves if there is one, since the launching thread may have too small a stack for SQLite.
void Session::save_first() noexcept {
  const QuietScope quiet;
  const AllSignalsBlocked blocked;
  const std::lock_guard lock(stopping_);
  Snapshots* const snapshots = snapshots_;
  if (snapshots != nullptr) {
    snapshots->save_within(patience);
  } else {
    flush();
  }
}

void Session::finish(Ending ending) {
  const QuietScope quiet;
  const AllSignalsBlocked blocked;
  stop_threads();
  if (!was_saved_by_copy_) save(ending);
}

// The snapshot thread has a heap of its own, which the interrupted code cannot have locked or left half changed.
void Session::finish_from_handler(Ending ending) noexcept {
  const auto save_last = [](void* self) {
    static_cast<Session*>(self)->save(static_cast<Session*>(self)->ending_of_snapshots_);
  };
  ending_of_snapshots_ = ending;
  Snapshots* const snapshots = snapshots_;
  if (snapshots == nullptr && !was_saved_by_copy_) was_saved_by_copy_ = run_in_copy(save_last, this, patience);
  if (snapshots != nullptr ? snapshots->save_within(patience) : was_saved_by_copy_.load()) return;
  write_line("kstat: could not save from a signal handler; the file holds the last snapshot\n");
}

bool Session::reopen() {
  const AllSignalsBlocked blocked;
  const std::lock_guard lock(saving_);
  ending_of_snapshots_ = Ending::running;
  const bool had_ended = std::exchange(ending_, Ending::running) != Ending::running;
  return was_saved_by_copy_.exchange(false) || had_ended;
}

Profile Session::collect(Ending ending) const {
  const Clock::Reading reading = clock_.read();
  Profile profile;
  Run& run = profile.runs[run_id_];
  run.ending = ending;
  run.program = process_.program;
  run.executable = executable_;
  run.host = process_.host;
  run.pid = process_.pid;
  run.rank = process_.rank;
  run.start_ns = start_ns_;
  run.duration_ns = reading.elapsed_ns();
  if (kokkos_version != 0) run.kokkos_version = kokkos_version;
  run.mode = settings_.mode == Mode::full ? "full" : "fast";
  if (!is_behind_tool) run.fenced = fenced;

  Collector collector(profile, run, reading);
  for (const auto* entry = recorders_.newest(); entry != nullptr; entry = entry->older) collector.add(entry->recorder);
  collector.finish();
  collector.note(note::no_fence_events, hears_fences ? 0 : 1);
  if (process_.ranks_in_job > 1U) collector.note(note::ranks_in_job, *process_.ranks_in_job);
  collector.note(note::behind_tool, is_behind_tool ? 1 : 0);
  collector.note(note::saved_no_launch, has_launched_ && ending == Ending::running && run.counts.empty() ? 1 : 0);
  if (observers_ && observers_->timeline() != nullptr) collector.add(*observers_->timeline());
  if (pointers_) collector.add(*pointers_);
  collector.note(note::unknown_ids, unknown_ids);
  collector.note(note::lost_events, lost_events);
  if (const std::optional<Version> version = unknown_kokkos_version()) run.notes[note::unknown_kokkos] = *version;
  sections_.add_to(run, reading);
  return profile;
}

std::uint64_t Session::launches() const {
  std::uint64_t sum = 0;
  for (const auto* entry = recorders_.newest(); entry != nullptr; entry = entry->older)
    sum += entry->recorder.launches();
  return sum;
}

// Limits are reported at a save, so that a launch never makes a system call.
void Session::say_limits(const Run& run) {
  const auto say_once = [&](bool reached, const char* line) {
    if (reached && said_limits_.insert(line).second) say(line);
  };
  bool gave_up = false;
  for (const auto* entry = recorders_.newest(); entry != nullptr; entry = entry->older) {
    gave_up = gave_up || entry->recorder.gave_up_on_launches();
  }
  say_once(run.notes.count(note::launches_past_limit) != 0,
           "past the limit on distinct kernels; the launches of further ones are counted under one label");
  say_once(run.notes.count(note::regions_past_limit) != 0,
           "past the limit on regions and sections; further ones are not timed, but their launches are counted");
  say_once(run.notes.count(note::operations_past_limit) != 0,
           "past the limit on distinct fences, copies and allocations; further ones are counted under one name");
  say_once(run.notes.count(note::events_past_limit) != 0,
           "the timeline is full; later events are counted, but not in it");
  say_once(gave_up, "past the limit on launches in progress; the oldest are counted, but not timed");
  say_once(run.notes.count(note::lost_events) != 0, "out of memory; some events were not recorded");
}

std::optional<std::filesystem::path> Session::save(Ending ending) noexcept {
  const QuietScope quiet;
  const AllSignalsBlocked blocked;
  try {
    const std::lock_guard lock(saving_);
    ending = std::max(ending, ending_);
    if (ending != Ending::running) {
      const std::uint64_t so_far = launches();
      if (ending == ending_ && so_far == launches_at_end_) return std::nullopt;
      ending_ = ending;
      launches_at_end_ = so_far;
    }
    const Profile profile = collect(ending);
    say_limits(profile.runs.at(run_id_));
    return saver_.save(profile, ending != Ending::running);
  } catch (const std::exception& error) {
    if (!said_failure_.exchange(true)) say("cannot save: ", error.what());
    return std::nullopt;
  }
}

}  // namespace kstat::tool
