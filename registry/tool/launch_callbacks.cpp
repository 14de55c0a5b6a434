// The callbacks of a launch, whose cost counts most. There are fast paths for the usual launch, for one in a pause, and
// for one beside a chained tool.
#include "tool/callbacks.hpp"
#include "tool/events.hpp"
#include "tool/routing.hpp"

namespace kstat::tool {
namespace {

using Begin = decltype(&EventSet::begin_parallel_for);
using End = decltype(&EventSet::end_parallel_for);

// A launch that began in a pause needs no work at its mark or its end.
bool is_paused_launch(std::uint64_t id) {
  return events::is_skipped(id) && (state::now() & ~state::paused) == state::listening;
}

// The compiler would look a thread-local variable up again after each call.
__attribute__((always_inline)) inline bool& with_address_cached(bool& variable) {
  bool* address = &variable;
  __asm__("" : "+r"(address));
  return *address;
}

Begin begin_callback(Pattern pattern) {
  if (pattern == Pattern::reduce) return &EventSet::begin_parallel_reduce;
  return pattern == Pattern::scan ? &EventSet::begin_parallel_scan : &EventSet::begin_parallel_for;
}

__attribute__((noinline)) void begin_in_general(const char* label, LaunchKind kind, std::uint64_t* id) {
  const Begin callback = begin_callback(kind.pattern());
  const std::uint32_t device = kind.device().id;
  if (!is_ours() || id == nullptr) return forward(callback, label, device, id);
  // The first save comes before the chained tool hears of the launch, so that it does not time that save.
  Session* const session = (state::now() & (state::paused | state::selective)) == 0 ? current_session() : nullptr;
  if (session != nullptr) session->expect_launch();
  std::uint64_t theirs = 0;
  forward(callback, label, device, &theirs);
  *id = events::begin(label, kind, is_observed() && *id == KSTAT_RECORD_FOLLOWS);
  if (Chain* const other = chain()) other->launches.add(*id, theirs);
}

__attribute__((noinline)) void begin_chained(const char* label, LaunchKind kind, std::uint64_t* id, Recorder& mine,
                                             Begin callback) {
  bool& is_calling = with_address_cached(Chain::calling_flag());
  if (is_calling || !mine.has_begun_any()) return begin_in_general(label, kind, id);
  std::uint64_t theirs = 0;
  chained_tool->call(is_calling, callback, label, kind.device().id, &theirs);
  Label* const expected = mine.kernels().expected_label(kind);
  const bool is_known = expected != nullptr && mine.begin_again(*expected, label, *id);
  if (!is_known) *id = events::begin(label, kind, false);
  chained_tool->launches.add(*id, theirs);
}

__attribute__((noinline)) void begin_out_of_turn(const char* label, LaunchKind kind, std::uint64_t* id,
                                                 Recorder& mine) {
  if (!mine.begin_out_of_turn(label, kind, *id)) begin_in_general(label, kind, id);
}

__attribute__((noinline)) void begin_in_turn(const char* label, Label& expected, std::uint64_t* id, Recorder& mine) {
  if (!mine.begin_again(expected, label, *id)) begin_out_of_turn(label, expected.kind, id, mine);
}

__attribute__((noinline)) void mark_in_general(std::uint64_t id, const void* given, Info info, std::uint64_t iterations,
                                               const void* functor) {
  // The hook has the ID of the tool in front, which need not have passed this launch on.
  if ((state::now() & state::behind) != 0 && is_ours()) {
    const std::optional<std::uint64_t> ours = events::unmarked_launch();
    if (!ours) return;
    id = *ours;
  }
  forward_for(&Chain::launches, id, false, &EventSet::mark_kernel_static_info, given);
  if (!is_ours()) return;
  events::mark(id, info, iterations);
  events::examine_functor(id, info, functor);
}

// The record's magic number needs no check here, since only a real record's address and digest have a counter.
__attribute__((always_inline)) inline bool mark_again(Recorder* mine, std::uint64_t id, const void* record,
                                                      std::uint64_t iterations) {
  return __builtin_expect(mine != nullptr && record != nullptr, 1) &&
         mine->mark_again(id, {record, static_cast<const kstat_record*>(record)->digest}, iterations);
}

__attribute__((noinline)) void mark_on_slow_path(std::uint64_t id, const void* record, std::uint64_t iterations,
                                                 const void* functor) {
  Recorder* const mine = recorder_if(state::chained);
  const bool is_ours_alone = mine != nullptr && chained_tool->callbacks().mark_kernel_static_info == nullptr;
  if ((is_ours_alone && mark_again(mine, id, record, iterations)) || is_paused_launch(id)) return;
  mark_in_general(id, record, events::info_of_record(record), iterations, functor);
}

__attribute__((noinline)) void give_turn_if_due() {
  const Session* const session = current_session();
  if (session != nullptr && session->clock().now() > next_turn) session->keeper().take_turn();
}

__attribute__((always_inline)) inline void offer_turn() {
  if (next_turn.load(std::memory_order_relaxed) != no_turn) give_turn_if_due();
}

__attribute__((noinline)) void end_in_general(End callback, std::uint64_t id) {
  if (is_ours()) events::end(id);
  forward_for(&Chain::launches, id, true, callback);
  offer_turn();
}

__attribute__((noinline)) void end_chained(Recorder& mine, End callback, std::uint64_t id) {
  bool& is_calling = with_address_cached(Chain::calling_flag());
  if (is_calling || !mine.end_again(id)) return end_in_general(callback, id);
  if (const auto theirs = chained_tool->launches.find(id, true)) chained_tool->call(is_calling, callback, *theirs);
}

// From Kokkos 5.2 the host throws at a team with this much scratch.
bool host_refuses(const kstat_record& record, const Shape& shape) {
  constexpr Version first_to_check = 50099;
  constexpr std::array<std::uint64_t, 2> most{32U << 10U, 80U << 20U};
  return record.backend == KSTAT_BACKEND_HOST && record.kokkos_version >= first_to_check &&
         (scratch_bytes(shape, 0, shape.team_size) > most[0] || scratch_bytes(shape, 1, shape.team_size) > most[1]);
}

// Few programs catch that exception, and an abort saves nothing. One that does catch it gets only one such save.
void save_before_refusal() {
  static std::atomic<bool> has_saved{false};
  Session* const session = current_session();
  if (session != nullptr && !has_saved.exchange(true)) session->flush();
}

__attribute__((noinline)) void add_shape(const void* record, const Shape* shape, std::uint64_t digest) {
  Recorder* const mine = existing_recorder();
  if (mine == nullptr || record == nullptr || shape == nullptr) return;
  events::guarded([&] { mine->add_shape(record, *shape, digest); });
  if (host_refuses(*static_cast<const kstat_record*>(record), *shape)) save_before_refusal();
}

__attribute__((always_inline)) inline void begin(const char* label, LaunchKind kind, std::uint64_t* id) {
  if (label == nullptr || id == nullptr) return begin_in_general(label, kind, id);
  if (Recorder* const mine = quick_recorder()) {
    if (Label* const expected = mine->kernels().expected_label(kind)) return begin_in_turn(label, *expected, id, *mine);
    begin_out_of_turn(label, kind, id, *mine);
  } else if (Recorder* const chained = recorder_if(state::chained)) {
    begin_chained(label, kind, id, *chained, begin_callback(kind.pattern()));
  } else if (Recorder* const paused = recorder_if(state::paused)) {
    paused->skip();
    *id = events::skipped_bit;
  } else {
    begin_in_general(label, kind, id);
  }
}

__attribute__((always_inline)) inline void end(End callback, std::uint64_t id) {
  if (Recorder* const mine = quick_recorder(); mine != nullptr && mine->end_again(id)) return;
  if (is_paused_launch(id)) return offer_turn();
  Recorder* const chained = recorder_if(state::chained);
  if (chained != nullptr) {
    end_chained(*chained, callback, id);
  } else {
    end_in_general(callback, id);
  }
}

}  // namespace

void kokkosp_begin_parallel_for(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(label, {Pattern::for_each, {device}}, id);
}
void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(label, {Pattern::reduce, {device}}, id);
}
void kokkosp_begin_parallel_scan(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(label, {Pattern::scan, {device}}, id);
}
void kokkosp_end_parallel_for(std::uint64_t id) { end(&EventSet::end_parallel_for, id); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { end(&EventSet::end_parallel_reduce, id); }
void kokkosp_end_parallel_scan(std::uint64_t id) { end(&EventSet::end_parallel_scan, id); }

void kokkosp_mark_kernel_static_info(std::uint64_t id, const void* info) {
  mark_in_general(id, info, events::info_of_size(info), unknown_amount, nullptr);
}
void kstat_mark_functor(std::uint64_t id, const void* record, std::uint64_t iterations, const void* functor) {
  if (!mark_again(quick_recorder(), id, record, iterations)) mark_on_slow_path(id, record, iterations, functor);
}
void kstat_mark_shape(const void* record, const Shape* shape, std::uint64_t digest) noexcept {
  const Recorder* const mine = quick_recorder();
  if (mine == nullptr || !mine->repeats_shape(digest)) add_shape(record, shape, digest);
}
// Binaries that have the first release's hook call this. That hook gives zero iterations for any policy but a range.
void kstat_mark_record(std::uint64_t id, const void* record, std::uint64_t iterations) {
  const auto* const known = static_cast<const kstat_record*>(events::info_of_record(record).record);
  const bool is_known = iterations != 0 || (known != nullptr && known->policy == KSTAT_POLICY_RANGE);
  kstat_mark_functor(id, record, is_known ? iterations : unknown_amount, nullptr);
}

}  // namespace kstat::tool
