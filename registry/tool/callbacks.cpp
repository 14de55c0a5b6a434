// All that libkstat.so exports. No exception gets past these functions.
#include <kstat/record.h>

#include <cstring>

#include "tool/lifecycle.hpp"

#define KSTAT_EXPORT extern "C" __attribute__((visibility("default")))

namespace kstat::tool {
namespace {

constexpr std::uint8_t no_device = 0xFF;

// The start of Kokkos_Tools_ToolSettings.
struct ToolSettings {
  bool requires_global_fencing;
};

const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

bool listening() { return listening_to_kokkos.load(std::memory_order_relaxed); }

// In practice the exception is std::bad_alloc.
template <class Action>
inline void guarded(Action action) noexcept {
  try {
    action();
  } catch (const std::exception&) {
    if (Session* const session = current_session()) ++session->lost_events;
  }
}

template <class Action>
inline void with_recorder(Action action) noexcept {
  guarded([&] {
    if (Recorder* const mine = recorder()) action(*mine);
  });
}

template <class Action>
void with_sections(Action action) noexcept {
  Session* const session = listening() ? start_session() : nullptr;
  if (session != nullptr) guarded([&] { action(session->sections(), session->clock().now()); });
}

__attribute__((cold)) void count_unknown_id() noexcept {
  if (Session* const session = current_session()) ++session->unknown_ids;
}

__attribute__((cold)) void end_on_other_thread(std::uint64_t id) noexcept {
  Session* const session = current_session();
  if (session == nullptr) return;
  for (auto* entry = session->recorders().newest(); entry != nullptr; entry = entry->older) {
    if (entry->recorder.end_from_elsewhere(id)) return;
  }
  count_unknown_id();
}

inline void begin(Pattern pattern, const char* label, std::uint32_t device, std::uint64_t* id) noexcept {
  if (!listening() || id == nullptr) return;
  const LaunchKind kind{pattern, static_cast<std::uint8_t>(device >> 24U)};
  with_recorder([&](Recorder& mine) { *id = mine.begin(or_empty(label), kind); });
}

inline void mark(std::uint64_t id, Info info) noexcept {
  guarded([&] {
    Recorder* const mine = this_threads_recorder;
    if (mine == nullptr || !mine->mark(id, info)) count_unknown_id();
  });
}

inline void mark_record(std::uint64_t id, const void* record) noexcept {
  const auto* const known = static_cast<const kstat_record*>(record);
  if (known != nullptr && known->magic == KSTAT_RECORD_MAGIC) mark(id, {known, known->digest});
}

inline void end(std::uint64_t id) noexcept {
  guarded([&] {
    Recorder* const mine = this_threads_recorder;
    if (mine == nullptr || !mine->end(id)) end_on_other_thread(id);
  });
}

inline void end_from_kokkos(std::uint64_t id) noexcept {
  if (listening()) end(id);
}

}  // namespace

// Until Kokkos asks for the tool's settings it fences every kernel, and a Kokkos older than 3.4 never asks.
KSTAT_EXPORT void kokkosp_init_library(int /*sequence*/, std::uint64_t /*interface*/, std::uint32_t /*device_count*/,
                                       void* /*devices*/) noexcept {
  Session* const session = start_session();
  if (session == nullptr) return;
  session->fenced = true;
  listening_to_kokkos = true;
  // With a recorder, this thread's exit is noticed even if it never launches.
  guarded(recorder);
}

KSTAT_EXPORT void kokkosp_request_tool_settings(std::uint32_t /*count*/, ToolSettings* settings) noexcept {
  if (settings == nullptr) return;
  Session* const session = start_session();
  settings->requires_global_fencing = session != nullptr && session->settings().fence;
  if (session != nullptr) session->fenced = settings->requires_global_fencing;
}

KSTAT_EXPORT void kokkosp_finalize_library() noexcept {
  if (listening_to_kokkos.exchange(false)) finish_session(Ending::finalized);
}

KSTAT_EXPORT void kokkosp_declare_metadata(const char* key, const char* value) noexcept {
  Session* const session = current_session();
  if (session == nullptr || std::strcmp(or_empty(key), "Kokkos Version") != 0) return;
  session->kokkos_version = parse_version(or_empty(value)).value_or(0);
}

KSTAT_EXPORT void kokkosp_begin_parallel_for(const char* label, std::uint32_t device, std::uint64_t* id) noexcept {
  begin(Pattern::for_each, label, device, id);
}
KSTAT_EXPORT void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t device, std::uint64_t* id) noexcept {
  begin(Pattern::reduce, label, device, id);
}
KSTAT_EXPORT void kokkosp_begin_parallel_scan(const char* label, std::uint32_t device, std::uint64_t* id) noexcept {
  begin(Pattern::scan, label, device, id);
}
KSTAT_EXPORT void kokkosp_end_parallel_for(std::uint64_t id) noexcept { end_from_kokkos(id); }
KSTAT_EXPORT void kokkosp_end_parallel_reduce(std::uint64_t id) noexcept { end_from_kokkos(id); }
KSTAT_EXPORT void kokkosp_end_parallel_scan(std::uint64_t id) noexcept { end_from_kokkos(id); }

// From a Kokkos patched with PR #6844. All but the first eight bytes of `info` are uninitialised.
KSTAT_EXPORT void kokkosp_mark_kernel_static_info(std::uint64_t id, const void* info) noexcept {
  if (!listening() || info == nullptr) return;
  std::uint64_t functor_size = 0;
  std::memcpy(&functor_size, info, sizeof(functor_size));
  if (functor_size != 0 && functor_size >> 48U == 0) mark(id, {nullptr, functor_size});
}

KSTAT_EXPORT void kokkosp_push_profile_region(const char* name) noexcept {
  if (listening()) with_recorder([&](Recorder& mine) { mine.regions().push(or_empty(name), mine.now()); });
}
KSTAT_EXPORT void kokkosp_pop_profile_region() noexcept {
  if (listening()) with_recorder([](Recorder& mine) { mine.regions().pop(mine.now()); });
}

KSTAT_EXPORT void kokkosp_create_profile_section(const char* name, std::uint32_t* id) noexcept {
  if (id != nullptr) with_sections([&](Sections& sections, Ticks /*now*/) { *id = sections.create(or_empty(name)); });
}
KSTAT_EXPORT void kokkosp_start_profile_section(std::uint32_t id) noexcept {
  with_sections([&](Sections& sections, Ticks now) { sections.start(id, now); });
}
KSTAT_EXPORT void kokkosp_stop_profile_section(std::uint32_t id) noexcept {
  with_sections([&](Sections& sections, Ticks now) { sections.stop(id, now); });
}
KSTAT_EXPORT void kokkosp_destroy_profile_section(std::uint32_t id) noexcept {
  with_sections([&](Sections& sections, Ticks now) { sections.destroy(id, now); });
}

// From the hook.
KSTAT_EXPORT void kstat_mark_record(std::uint64_t id, const void* record) noexcept {
  if (listening()) mark_record(id, record);
}

// From kstat::launch, which needs no Kokkos: before its init and after its finalize too.
KSTAT_EXPORT std::uint64_t kstat_begin_launch(const char* label, const void* record) noexcept {
  std::uint64_t id = 0;
  const auto* const known = static_cast<const kstat_record*>(record);
  const LaunchKind kind{known != nullptr ? from_code<Pattern>(known->pattern) : Pattern::unknown, no_device};
  with_recorder([&](Recorder& mine) { id = mine.begin(or_empty(label), kind); });
  if (id != 0) mark_record(id, record);
  return id;
}
KSTAT_EXPORT void kstat_end_launch(std::uint64_t id) noexcept { end(id); }

}  // namespace kstat::tool
