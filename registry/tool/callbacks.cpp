// The kokkosp_ functions that Kokkos calls, but for those of a launch. Each event goes to the chained tool, and to
// kstat's own `events`. They throw only what the chained tool throws.
#include "tool/callbacks.hpp"

#include <cstring>

#include "tool/events.hpp"
#include "tool/program.hpp"
#include "tool/routing.hpp"
#include "tool/say.hpp"

namespace kstat::tool {
namespace {

// Plugins may each bring a Kokkos of their own. These have started, and not yet finalized.
std::atomic<int> running_copies{0};

// Kokkos puts a terminator after a space's name, but another caller might not.
events::Buffer buffer_of(SpaceHandle& space, const char* label, const void* data) {
  space.name.back() = '\0';
  return {space.name.data(), events::or_empty(label), data};
}

}  // namespace

// Until Kokkos asks for the tool's settings it fences every kernel, and a Kokkos older than 3.4 never asks.
void kokkosp_init_library(int sequence, std::uint64_t interface, std::uint32_t device_count, void* devices) {
  if (is_static_program()) {
    return write_line(
        "kstat: this program is linked with -static, where a tool cannot run; nothing will be recorded\n");
  }
  if (Chain::is_calling()) return forward(&EventSet::init_library, sequence, interface, device_count, devices);
  if (Session* const session = start_session()) {
    constexpr std::uint64_t interface_of_3_5 = 20210623;
    ++running_copies;
    reopen_session();
    session->fenced = true;
    if (interface < interface_of_3_5) session->hears_fences = false;
    if (sequence > 0) {
      session->is_behind_tool = true;
      state::bits |= state::behind;
    }
    state::bits |= state::listening;
    // With a recorder, this thread's exit is noticed even if it never launches.
    events::guarded(recorder);
  }
  if (Chain* const other = Chain::get()) {
    chained_tool = other;
    state::bits |= state::chained;
    other->call(&EventSet::init_library, sequence + other->position(), interface, device_count, devices);
  }
}

// A chained tool that does not answer is fenced, as it would be alone.
void kokkosp_request_tool_settings(std::uint32_t count, ToolSettings* settings) {
  if (settings == nullptr) return;
  if (is_static_program()) {
    settings->requires_global_fencing = false;
    return;
  }
  if (!Chain::is_calling()) settings->requires_global_fencing = chain() != nullptr;
  forward(&EventSet::request_tool_settings, count, settings);
  Session* const session = Chain::is_calling() ? nullptr : start_session();
  if (session == nullptr) return;
  settings->requires_global_fencing = settings->requires_global_fencing || session->settings().fence;
  session->fenced = settings->requires_global_fencing;
}

// kstat saves first, since some tools end the process here.
void kokkosp_finalize_library() {
  if (is_ours() && --running_copies == 0) {
    state::bits &= static_cast<std::uint8_t>(~state::listening);
    finish_session(Ending::finalized);
  } else if (is_ours()) {
    start_session()->flush();
  }
  forward(&EventSet::finalize_library);
}

void kokkosp_declare_metadata(const char* key, const char* value) {
  forward(&EventSet::declare_metadata, key, value);
  Session* const session = current_session();
  if (session == nullptr || std::strcmp(events::or_empty(key), "Kokkos Version") != 0) return;
  session->kokkos_version = parse_version(events::or_empty(value)).value_or(0);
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
  if (Recorder* const mine = quick_recorder()) {
    const events::Buffer a = buffer_of(to_space, to, to_data);
    const events::Buffer b = buffer_of(from_space, from, from_data);
    return events::guarded([&] {
      mine->operations().begin_copy(a.space, a.label, b.space, b.label, a.data == b.data, bytes, mine->launching());
    });
  }
  forward(&EventSet::begin_deep_copy, to_space, to, to_data, from_space, from, from_data, bytes);
  if (is_ours()) events::begin_copy(buffer_of(to_space, to, to_data), buffer_of(from_space, from, from_data), bytes);
}
void kokkosp_end_deep_copy() {
  if (Recorder* const mine = quick_recorder()) return mine->operations().end_copy();
  if (is_ours()) events::end_copy();
  forward(&EventSet::end_deep_copy);
}

void kokkosp_begin_fence(const char* name, std::uint32_t device, std::uint64_t* id) {
  if (Recorder* const mine = name != nullptr ? quick_recorder() : nullptr) {
    return events::guarded([&] { mine->operations().begin_fence(name, {device}, mine->launching()); });
  }
  forward(&EventSet::begin_fence, name, device, id);
  if (is_ours()) events::begin_fence(events::or_empty(name), {device});
}
void kokkosp_end_fence(std::uint64_t id) {
  if (Recorder* const mine = quick_recorder()) return mine->operations().end_fence();
  if (is_ours()) events::end_fence();
  forward(&EventSet::end_fence, id);
}

void kokkosp_allocate_data(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
  if (Recorder* const mine = quick_recorder()) {
    const events::Buffer buffer = buffer_of(space, label, data);
    return events::guarded([&] { mine->operations().allocate(buffer.space, buffer.label, bytes, mine->launching()); });
  }
  forward(&EventSet::allocate_data, space, label, data, bytes);
  if (is_ours()) events::allocate(buffer_of(space, label, data), bytes);
}
void kokkosp_deallocate_data(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
  if (state::now() == state::listening) return;
  if (is_ours()) events::deallocate(data);
  forward(&EventSet::deallocate_data, space, label, data, bytes);
}

void kstat_note_transfer(detail::TransferEvent event, const char* label, std::uint64_t bytes) noexcept {
  if (is_ours()) events::note_transfer(event, label, bytes);
}

// kstat has no use for the rest, and only passes them on. A DualView reports a sync only after a deep copy.
void kokkosp_dual_view_sync(const char* label, const void* data, bool to_device) {
  forward(&EventSet::dual_view_sync, label, data, to_device);
}
void kokkosp_dual_view_modify(const char* label, const void* data, bool on_device) {
  forward(&EventSet::dual_view_modify, label, data, on_device);
}
void kokkosp_provide_tool_programming_interface(std::uint32_t count, ToolActions actions) {
  forward(&EventSet::provide_tool_programming_interface, count, actions);
}

}  // namespace kstat::tool
