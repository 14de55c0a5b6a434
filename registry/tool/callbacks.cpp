// The kokkosp_ functions that Kokkos calls. Each event goes to the chained tool, and to kstat's own `events`. Only an
// exception of that tool's gets past them.
#include "tool/callbacks.hpp"

#include <cstring>

#include "tool/chain.hpp"
#include "tool/events.hpp"

namespace kstat::tool {
namespace {

using Begin = decltype(&EventSet::begin_parallel_for);
using End = decltype(&EventSet::end_parallel_for);

Chain* chain() { return (state::now() & state::relayed) != 0 ? Chain::get() : nullptr; }

bool is_ours() { return (state::now() & state::listening) != 0 && !Chain::is_calling(); }
bool is_observed() { return (state::now() & state::relayed) != 0 && is_ours(); }

template <class Callback, class... Arguments>
void forward(Callback callback, Arguments... arguments) {
  if (const Chain* const other = chain()) other->call(callback, arguments...);
}

// Where kstat does not listen, Kokkos holds the other tool's own IDs.
template <class Id, class Callback, class... Rest>
void forward_for(ForeignIds Chain::*ids, Id id, bool for_the_last_time, Callback callback, Rest... rest) {
  Chain* const other = chain();
  if (other == nullptr) return;
  const std::optional<std::uint64_t> theirs = is_ours() ? (other->*ids).find(id, for_the_last_time) : id;
  if (theirs) other->call(callback, static_cast<Id>(*theirs), rest...);
}

LaunchKind kind_of(Pattern pattern, std::uint32_t device) {
  return {pattern, static_cast<std::uint8_t>(device >> 24U)};
}

__attribute__((noinline)) void begin_in_general(Begin callback, Pattern pattern, const char* label,
                                                std::uint32_t device, std::uint64_t* id) {
  if (!is_ours() || id == nullptr) return forward(callback, label, device, id);
  std::uint64_t theirs = 0;
  forward(callback, label, device, &theirs);
  *id = events::begin(label, kind_of(pattern, device), is_observed() && *id == KSTAT_RECORD_FOLLOWS);
  if (Chain* const other = chain()) other->launches.add(*id, theirs);
}

__attribute__((noinline)) void mark_in_general(std::uint64_t id, const void* given, Info info,
                                               std::uint64_t iterations) {
  forward_for(&Chain::launches, id, false, &EventSet::mark_kernel_static_info, given);
  if (is_ours()) events::mark(id, info, iterations);
}

__attribute__((noinline)) void end_in_general(End callback, std::uint64_t id) {
  if (is_ours()) events::end(id);
  forward_for(&Chain::launches, id, true, callback);
}

// Null unless launches are only counted and timed.
__attribute__((always_inline)) inline Recorder* quick_recorder() {
  return state::now() == state::listening ? recorders_by_thread.find() : nullptr;
}

__attribute__((always_inline)) inline void begin(Begin callback, Pattern pattern, const char* label,
                                                 std::uint32_t device, std::uint64_t* id) {
  Recorder* const mine = label != nullptr && id != nullptr ? quick_recorder() : nullptr;
  if (mine != nullptr && mine->begin_again(label, kind_of(pattern, device), *id)) return;
  begin_in_general(callback, pattern, label, device, id);
}

__attribute__((always_inline)) inline void end(End callback, std::uint64_t id) {
  Recorder* const mine = quick_recorder();
  if (mine == nullptr || !mine->end_again(id)) end_in_general(callback, id);
}

}  // namespace

// Until Kokkos asks for the tool's settings it fences every kernel, and a Kokkos older than 3.4 never asks.
void kokkosp_init_library(int sequence, std::uint64_t interface, std::uint32_t device_count, void* devices) {
  if (Chain::is_calling()) return forward(&EventSet::init_library, sequence, interface, device_count, devices);
  if (Session* const session = start_session()) {
    session->fenced = true;
    state::bits |= state::listening;
    // With a recorder, this thread's exit is noticed even if it never launches.
    events::guarded(recorder);
  }
  if (const Chain* const other = Chain::get()) {
    state::bits |= state::relayed;
    other->call(&EventSet::init_library, sequence + other->position(), interface, device_count, devices);
  }
}

// A chained tool that does not answer is fenced, as it would be alone.
void kokkosp_request_tool_settings(std::uint32_t count, ToolSettings* settings) {
  if (settings == nullptr) return;
  if (!Chain::is_calling()) settings->requires_global_fencing = chain() != nullptr;
  forward(&EventSet::request_tool_settings, count, settings);
  Session* const session = Chain::is_calling() ? nullptr : start_session();
  if (session == nullptr) return;
  settings->requires_global_fencing = settings->requires_global_fencing || session->settings().fence;
  session->fenced = settings->requires_global_fencing;
}

// kstat saves first, since some tools end the process here.
void kokkosp_finalize_library() {
  if (is_ours()) {
    state::bits &= static_cast<std::uint8_t>(~state::listening);
    finish_session(Ending::finalized);
  }
  forward(&EventSet::finalize_library);
}

void kokkosp_declare_metadata(const char* key, const char* value) {
  forward(&EventSet::declare_metadata, key, value);
  Session* const session = current_session();
  if (session == nullptr || std::strcmp(events::or_empty(key), "Kokkos Version") != 0) return;
  session->kokkos_version = parse_version(events::or_empty(value)).value_or(0);
}

void kokkosp_begin_parallel_for(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(&EventSet::begin_parallel_for, Pattern::for_each, label, device, id);
}
void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(&EventSet::begin_parallel_reduce, Pattern::reduce, label, device, id);
}
void kokkosp_begin_parallel_scan(const char* label, std::uint32_t device, std::uint64_t* id) {
  begin(&EventSet::begin_parallel_scan, Pattern::scan, label, device, id);
}
void kokkosp_end_parallel_for(std::uint64_t id) { end(&EventSet::end_parallel_for, id); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { end(&EventSet::end_parallel_reduce, id); }
void kokkosp_end_parallel_scan(std::uint64_t id) { end(&EventSet::end_parallel_scan, id); }

void kokkosp_mark_kernel_static_info(std::uint64_t id, const void* info) {
  mark_in_general(id, info, events::info_of_size(info), 0);
}
void kstat_mark_record(std::uint64_t id, const void* record, std::uint64_t iterations) {
  const Info info = events::info_of_record(record);
  Recorder* const mine = info.record != nullptr ? quick_recorder() : nullptr;
  if (mine == nullptr || !mine->mark_again(id, info)) mark_in_general(id, record, info, iterations);
}

void kokkosp_push_profile_region(const char* name) {
  forward(&EventSet::push_profile_region, name);
  if (is_ours()) events::push_region(name);
}
void kokkosp_pop_profile_region() {
  if (is_ours()) events::pop_region();
  forward(&EventSet::pop_profile_region);
}

void kokkosp_create_profile_section(const char* name, std::uint32_t* id) {
  if (!is_ours() || id == nullptr) return forward(&EventSet::create_profile_section, name, id);
  std::uint32_t theirs = 0;
  forward(&EventSet::create_profile_section, name, &theirs);
  events::create_section(name, *id);
  if (Chain* const other = chain()) other->sections.add(*id, theirs);
}
void kokkosp_start_profile_section(std::uint32_t id) {
  forward_for(&Chain::sections, id, false, &EventSet::start_profile_section);
  if (is_ours()) events::start_section(id);
}
void kokkosp_stop_profile_section(std::uint32_t id) {
  if (is_ours()) events::stop_section(id, false);
  forward_for(&Chain::sections, id, false, &EventSet::stop_profile_section);
}
void kokkosp_destroy_profile_section(std::uint32_t id) {
  if (is_ours()) events::stop_section(id, true);
  forward_for(&Chain::sections, id, true, &EventSet::destroy_profile_section);
}

void kokkosp_profile_event(const char* name) {
  forward(&EventSet::profile_event, name);
  if (is_observed()) events::marker(name);
}

void kokkosp_begin_deep_copy(SpaceHandle to_space, const char* to, const void* to_data, SpaceHandle from_space,
                             const char* from, const void* from_data, std::uint64_t bytes) {
  forward(&EventSet::begin_deep_copy, to_space, to, to_data, from_space, from, from_data, bytes);
  if (is_observed()) events::push_deep_copy(from, to, bytes);
}
void kokkosp_end_deep_copy() {
  if (is_observed()) events::pop(EventKind::deep_copy);
  forward(&EventSet::end_deep_copy);
}

void kokkosp_begin_fence(const char* name, std::uint32_t device, std::uint64_t* id) {
  forward(&EventSet::begin_fence, name, device, id);
  if (is_observed()) events::push(EventKind::fence, name, 0);
}
void kokkosp_end_fence(std::uint64_t id) {
  if (is_observed()) events::pop(EventKind::fence);
  forward(&EventSet::end_fence, id);
}

// The rest are the chained tool's alone.
void kokkosp_parse_args(int count, char** words) { forward(&EventSet::parse_args, count, words); }
void kokkosp_print_help(char* program) { forward(&EventSet::print_help, program); }
void kokkosp_allocate_data(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
  forward(&EventSet::allocate_data, space, label, data, bytes);
}
void kokkosp_deallocate_data(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
  forward(&EventSet::deallocate_data, space, label, data, bytes);
}
void kokkosp_dual_view_sync(const char* label, const void* data, bool to_device) {
  forward(&EventSet::dual_view_sync, label, data, to_device);
}
void kokkosp_dual_view_modify(const char* label, const void* data, bool on_device) {
  forward(&EventSet::dual_view_modify, label, data, on_device);
}
void kokkosp_provide_tool_programming_interface(std::uint32_t count, ToolActions actions) {
  forward(&EventSet::provide_tool_programming_interface, count, actions);
}
void kokkosp_declare_output_type(const char* name, std::size_t id, void* info) {
  forward(&EventSet::declare_output_type, name, id, info);
}
void kokkosp_declare_input_type(const char* name, std::size_t id, void* info) {
  forward(&EventSet::declare_input_type, name, id, info);
}
void kokkosp_request_values(std::size_t context, std::size_t inputs, const void* input, std::size_t outputs,
                            void* output) {
  forward(&EventSet::request_values, context, inputs, input, outputs, output);
}
void kokkosp_begin_context(std::size_t context) { forward(&EventSet::begin_context, context); }
void kokkosp_end_context(std::size_t context, TuningValue value) { forward(&EventSet::end_context, context, value); }
void kokkosp_declare_optimization_goal(std::size_t context, TuningGoal goal) {
  forward(&EventSet::declare_optimization_goal, context, goal);
}

}  // namespace kstat::tool
