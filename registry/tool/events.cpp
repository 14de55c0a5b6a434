#include "tool/events.hpp"

#include <cstring>

#include "store/limits.hpp"

namespace kstat::tool::events {
namespace {

// The IDs of launches that are not recorded have this bit, which a recorder's never reach.
constexpr std::uint64_t skipped_bit = std::uint64_t{1} << 62U;

bool is_skipped(std::uint64_t id) { return id / skipped_bit == 1; }

bool is_wanted(const Recorder& mine) {
  const std::uint8_t bits = state::now();
  if ((bits & state::paused) != 0) return false;
  return (bits & state::selective) == 0 || mine.regions().is_inside(current_session()->settings().regions);
}

template <class Action>
void with_ranges(Action action) noexcept {
  guarded([&] {
    if (Ranges* const open = ranges()) action(*open);
  });
}

template <class Action>
void with_session(Action action) noexcept {
  if (Session* const session = start_session()) guarded([&] { action(*session); });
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

// All but the first eight bytes are uninitialised.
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
    if (!wanted) mine->skip();
    if (!wanted && open == nullptr) return;
    Label& known = mine->kernels().label(or_empty(label), kind);
    id = wanted ? mine->begin(known) : skipped_id();
    if (open != nullptr) open->begin_kernel(id, known, record_follows, wanted);
  });
  return id != 0 ? id : skipped_id();
}

void mark(std::uint64_t id, Info info, std::uint64_t iterations) noexcept {
  if (info == Info{}) return;
  with_ranges([&](Ranges& open) { open.mark_kernel(id, info, iterations); });
  guarded([&] {
    Recorder* const mine = existing_recorder();
    if (mine == nullptr || !mine->mark(id, info)) count_unknown_id(id);
  });
}

void end(std::uint64_t id) noexcept {
  guarded([&] {
    Recorder* const mine = existing_recorder();
    if (mine == nullptr || !mine->end(id)) end_on_other_thread(id);
  });
  with_ranges([&](Ranges& open) { open.end_kernel(id); });
}

void push_region(const char* name) noexcept {
  guarded([&] {
    if (Recorder* const mine = recorder()) mine->regions().push(or_empty(name), mine->now());
  });
  push(EventKind::region, name, 0);
}

void pop_region() noexcept {
  pop(EventKind::region);
  guarded([] {
    if (Recorder* const mine = recorder()) mine->regions().pop(mine->now());
  });
}

void push(EventKind kind, const char* name, std::uint64_t amount) noexcept {
  with_ranges([&](Ranges& open) { open.push(kind, or_empty(name), amount, is_wanted(*recorder())); });
}

void push_deep_copy(const char* from, const char* to, std::uint64_t bytes) noexcept {
  with_ranges([&](Ranges& open) {
    const std::string name = std::string("deep_copy ") + or_empty(from) + " → " + or_empty(to);
    open.push(EventKind::deep_copy, name, bytes, is_wanted(*recorder()));
  });
}

void pop(EventKind kind) noexcept {
  with_ranges([&](Ranges& open) { open.pop(kind); });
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
    destroy ? session.sections().destroy(id, now) : session.sections().stop(id, now);
    if (session.observers() != nullptr) session.observers()->stop_section(id, session.clock());
  });
}

}  // namespace kstat::tool::events
