#include "tool/session.hpp"

#include <sys/mman.h>
#include <sys/random.h>

#include "profile/ids.hpp"
#include "profile/job_notes.hpp"
#include "support/error.hpp"
#include "tool/modules.hpp"
#include "tool/saving/collector.hpp"

namespace kstat::tool {
namespace {

// The ID has a random part, since two containers can share a host name and a process ID.
Id new_run_id(const Process& process, std::uint64_t start_ns) {
  std::uint64_t random = 0;
  [[maybe_unused]] const ssize_t size = getrandom(&random, sizeof(random), GRND_NONBLOCK);
  return Hasher().add(process.host).add(process.pid).add(start_ns).add(random).id();
}

void* memory_shared_with_forks(std::size_t bytes) {
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_system_error("cannot map memory", errno);
  return memory;
}

}  // namespace

Session::Session(Settings settings, Process process, const Session* parent)
    : settings_(std::move(settings)),
      process_(std::move(process)),
      executable_(executable_module()),
      start_ns_(nanoseconds_since_1970()),
      run_id_(new_run_id(process_, start_ns_)),
      observers_(Observers::make(settings_)),
      pointers_(settings_.notes_pointers ? std::make_unique<Pointers>() : nullptr),
      family_(parent != nullptr ? parent->family_ : new (memory_shared_with_forks(sizeof(Family))) Family{run_id_}) {
  look_at_modules();
  if (parent == nullptr) return;
  kokkos_version = parent->kokkos_version.load();
  fenced = parent->fenced.load();
  hears_fences = parent->hears_fences.load();
  is_behind_tool = parent->is_behind_tool.load();
}

bool Session::start_keeper(Keeper::Pause pause) {
  keeper_ = Keeper::make(*this, pause);
  return keeper_ != nullptr;
}

// The keeper cannot do this, since the twin sees none of the program's modules.
void Session::look_at_modules() noexcept {
  if (const std::optional<Version> version = unknown_kokkos_version()) unknown_kokkos_ = *version;
}

void Session::save_first() noexcept {
  if (process_.is_fork) ++family_->workers;
  look_at_modules();
  keeper_->save_first();
}

void Session::flush() noexcept {
  look_at_modules();
  keeper_->flush();
}

void Session::finish(Ending ending) noexcept {
  look_at_modules();
  keeper_->finish(ending);
}

std::uint64_t Session::forked_workers() const { return process_.is_fork ? 0 : family_->workers.load(); }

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
  collector.note(note::unknown_kokkos, unknown_kokkos_);
  collector.note(note::forked_workers, forked_workers());
  collector.note(note::forked_from, process_.is_fork && has_launched_ ? note_of_id(family_->founder) : 0);
  collector.note(note::job, process_.job.empty() ? 0 : note_of_id(Hasher().add(process_.job).id()));
  sections_.add_to(run, reading);
  return profile;
}

std::uint64_t Session::progress() const {
  std::uint64_t sum = forked_workers();
  for (const auto* entry = recorders_.newest(); entry != nullptr; entry = entry->older)
    sum += entry->recorder.launches();
  return sum;
}

bool Session::gave_up_on_launches() const {
  for (const auto* entry = recorders_.newest(); entry != nullptr; entry = entry->older) {
    if (entry->recorder.gave_up_on_launches()) return true;
  }
  return false;
}

}  // namespace kstat::tool
