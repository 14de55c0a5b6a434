#include "tool/events.hpp"

#include <cstring>

#include "profile/hidden_transfers.hpp"
#include "profile/limits.hpp"

namespace kstat::tool::events {
namespace {

bool is_wanted(const Recorder& mine) {
  const std::uint8_t bits = state::now();
  if ((bits & state::paused) != 0) return false;
  return (bits & state::selective) == 0 || mine.regions().is_inside(current_session()->settings().regions);
}

__thread bool is_in_locking_code = false;

// For work that takes a lock or may allocate, and that a run can do without. If a signal handler has interrupted such
// work on this thread, its own is left out.
template <class Action>
void unless_interrupting(Action action) noexcept {
  if (is_in_locking_code) return;
  is_in_locking_code = true;
  guarded(action);
  is_in_locking_code = false;
}

template <class Action>
void with_ranges(Action action) noexcept {
  if ((state::now() & state::relayed) == 0) return;
  unless_interrupting([&] {
    if (Ranges* const open = ranges()) action(*open);
  });
}

template <class Action>
void with_session(Action action) noexcept {
  if (Session* const session = start_session()) unless_interrupting([&] { action(*session); });
}

template <class Action>
void with_pointers(Action action) noexcept {
  Session* const session = (state::now() & state::pointing) != 0 ? current_session() : nullptr;
  if (session != nullptr && session->pointers() != nullptr) unless_interrupting([&] { action(*session->pointers()); });
}

// Counts an operation, unless a pause or KSTAT_REGIONS leaves it out.
template <class Action>
void with_operations(Action action) noexcept {
  guarded([&] {
    Recorder* const mine = recorder();
    if (mine == nullptr) return;
    if (!is_wanted(*mine)) return mine->operations().skip();
    action(mine->operations(), mine->launching());
  });
}

void push(EventKind kind, const char* name) noexcept {
  with_ranges([&](Ranges& open) { open.push(kind, or_empty(name), 0, is_wanted(*recorder())); });
}

void pop(EventKind kind) noexcept {
  with_ranges([&](Ranges& open) { open.pop(kind); });
}

void count_unknown_id(std::uint64_t id) noexcept {
  Session* const session = current_session();
  if (session != nullptr && !is_skipped(id)) ++session->unknown_ids;
}

void end_on_other_thread(std::uint64_t id) noexcept {
  Session* const session = current_session();
  if (session == nullptr || is_skipped(id)) return;
  for (auto* entry = session->recorders().newest(); entry != nullptr; entry = entry->older) {
    if (entry->recorder.end_from_elsewhere(id)) return;
  }
  count_unknown_id(id);
}

// Each thread takes a range of numbers at a time, so that a paused launch touches no shared memory.
std::uint64_t skipped_id() noexcept {
  constexpr std::uint64_t step = std::uint64_t{1} << 20U;
  static std::atomic<std::uint64_t> taken{0};
  static __thread std::uint64_t next = 0;
  if (next % step == 0) next = taken.fetch_add(step);
  return skipped_bit | next++;
}

}  // namespace

// Kokkos PR #6844 fills only the first eight bytes, with the functor's size.
Info info_of_size(const void* info) noexcept {
  std::uint64_t functor_size = 0;
  if (info != nullptr) std::memcpy(&functor_size, info, sizeof(functor_size));
  return {nullptr, functor_size < impossible_size ? functor_size : 0};
}

std::uint64_t begin(const char* label, LaunchKind kind, bool record_follows) noexcept {
  std::uint64_t id = 0;
  guarded([&] {
    Recorder* const mine = recorder();
    if (mine == nullptr) return;
    const bool wanted = is_wanted(*mine);
    Ranges* const open = ranges();
    if (wanted) {
      current_session()->expect_launch();
    } else {
      mine->skip();
    }
    if (!wanted && open == nullptr) return;
    Label& known = mine->kernels().label(or_empty(label), kind);
    id = wanted ? mine->begin(known) : skipped_id();
    if (open != nullptr) unless_interrupting([&] { open->begin_kernel(id, known, record_follows, wanted); });
  });
  return id != 0 ? id : skipped_id();
}

void mark(std::uint64_t id, Info info, std::uint64_t iterations) noexcept {
  if (info == Info{}) return;
  with_ranges([&](Ranges& open) { open.mark_kernel(id, info, iterations != unknown_amount ? iterations : 0); });
  guarded([&] {
    Recorder* const mine = existing_recorder();
    if (mine == nullptr || !mine->mark(id, info, iterations)) count_unknown_id(id);
  });
}

std::optional<std::uint64_t> unmarked_launch() noexcept {
  const Recorder* const mine = existing_recorder();
  return mine != nullptr ? mine->newest_unmarked() : std::nullopt;
}

void end(std::uint64_t id) noexcept {
  guarded([&] {
    Recorder* const mine = existing_recorder();
    if (mine == nullptr || !mine->end(id)) end_on_other_thread(id);
  });
  with_ranges([&](Ranges& open) { open.end_kernel(id); });
}

void examine_functor(std::uint64_t id, Info info, const void* functor) noexcept {
  with_pointers([&](Pointers& pointers) {
    const Recorder* const mine = info.record != nullptr && functor != nullptr ? existing_recorder() : nullptr;
    const LaunchCounter* const kernel = mine != nullptr ? mine->marked(id) : nullptr;
    if (kernel != nullptr && kernel->site != nullptr)
      pointers.examine(*kernel, functor, static_cast<const kstat_record*>(info.record)->functor_size);
  });
}

void begin_fence(const char* name, Device device) noexcept {
  with_operations(
      [&](OperationRecorder& mine, const Launching& launching) { mine.begin_fence(name, device, launching); });
  push(EventKind::fence, name);
}

void end_fence() noexcept {
  pop(EventKind::fence);
  if (Recorder* const mine = existing_recorder()) mine->operations().end_fence();
}

void begin_copy(const Buffer& to, const Buffer& from, std::uint64_t bytes) noexcept {
  with_operations([&](OperationRecorder& mine, const Launching& launching) {
    mine.begin_copy(to.space, to.label, from.space, from.label, to.data == from.data, bytes, launching);
  });
  with_ranges([&](Ranges& open) {
    const std::string name = std::string("deep_copy ") + from.label + " → " + to.label;
    open.push(EventKind::deep_copy, name, bytes, is_wanted(*recorder()));
  });
}

void end_copy() noexcept {
  pop(EventKind::deep_copy);
  if (Recorder* const mine = existing_recorder()) mine->operations().end_copy();
}

void allocate(const Buffer& buffer, std::uint64_t bytes) noexcept {
  with_operations([&](OperationRecorder& mine, const Launching& launching) {
    mine.allocate(buffer.space, buffer.label, bytes, launching);
  });
  with_pointers([&](Pointers& pointers) { pointers.allocate(buffer.data, bytes, buffer.space); });
  with_ranges([&](Ranges& open) {
    if (!is_wanted(*recorder())) return;
    open.add_moment(EventKind::allocation, std::string("allocate ") + buffer.label + " in " + buffer.space, bytes);
  });
}

// An event from a later hook is ignored.
void note_transfer(detail::TransferEvent event, const char* label, std::uint64_t bytes) noexcept {
  using Event = detail::TransferEvent;
  const auto count = [&](const char* call) {
    with_operations([&](OperationRecorder& mine, const Launching& launching) {
      mine.hide_transfer(call, or_empty(label), bytes, launching);
    });
  };
  guarded([&] {
    if (recorder() == nullptr) return;
    OperationRecorder& mine = recorder()->operations();
    if (event == Event::watching) mine.hear_transfers();
    if (event == Event::sync_host) count(hidden_transfer::sync_host);
    if (event == Event::sync_device) count(hidden_transfer::sync_device);
    if (event == Event::sync) count(hidden_transfer::sync);
    if (event == Event::unclear_sync && is_wanted(*recorder())) mine.note_unclear_sync();
    if (event == Event::begin_mirror && mine.begin_mirror()) count(hidden_transfer::mirror);
    if (event == Event::begin_unclear_mirror && mine.begin_mirror()) count(hidden_transfer::unclear_mirror);
    if (event == Event::end_mirror) mine.end_mirror();
  });
}

void deallocate(const void* data) noexcept {
  with_pointers([&](Pointers& pointers) { pointers.deallocate(data); });
}

void push_region(const char* name) noexcept {
  unless_interrupting([&] {
    Recorder* const mine = recorder();
    if (mine == nullptr) return;
    mine->operations().forget_open_copies();
    mine->regions().push(or_empty(name), mine->now());
  });
  push(EventKind::region, name);
}

void pop_region() noexcept {
  pop(EventKind::region);
  unless_interrupting([] {
    Recorder* const mine = recorder();
    if (mine == nullptr) return;
    mine->operations().forget_open_copies();
    mine->regions().pop(mine->now());
  });
}

void marker(const char* name) noexcept {
  with_ranges([&](Ranges& open) {
    if (is_wanted(*recorder())) open.mark(or_empty(name));
  });
}

void create_section(const char* name, std::uint32_t& id) noexcept {
  with_session([&](Session& session) { id = session.sections().create(or_empty(name)); });
}

void start_section(std::uint32_t id) noexcept {
  with_session([&](Session& session) {
    const std::string* const name = session.sections().start(id, session.clock().now());
    if (name == nullptr || session.observers() == nullptr || !is_wanted(*recorder())) return;
    session.observers()->start_section(id, *name, session.clock());
  });
}

void stop_section(std::uint32_t id, bool destroy) noexcept {
  with_session([&](Session& session) {
    const Ticks now = session.clock().now();
    if (destroy) {
      session.sections().destroy(id, now);
    } else {
      session.sections().stop(id, now);
    }
    if (session.observers() != nullptr) session.observers()->stop_section(id, session.clock());
  });
}

}  // namespace kstat::tool::events
