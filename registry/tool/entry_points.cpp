// The kstat_ functions that a program calls itself. They need no Kokkos, and work before its init and after its
// finalize.
#include <kstat/kstat.h>

#include <cstring>

#include "tool/callbacks.hpp"
#include "tool/events.hpp"
#include "tool/optional_callbacks.hpp"

namespace kstat::tool {

std::uint64_t kstat_begin_launch(const char* label, const void* record) noexcept {
  const auto* const known = static_cast<const kstat_record*>(record);
  const Pattern pattern = known != nullptr ? from_code<Pattern>(known->pattern) : Pattern::unknown;
  const std::uint64_t id = events::begin(label, {pattern, no_device}, true);
  events::mark(id, events::info_of_record(record), unknown_amount);
  return id;
}

void kstat_show_functor(std::uint64_t id, const void* record, const void* functor) noexcept {
  events::examine_functor(id, events::info_of_record(record), functor);
}

void kstat_end_launch(std::uint64_t id) noexcept { events::end(id); }

// A request from a later kstat.h is ignored.
void kstat_control(int request, const char* text) noexcept {
  Session* const session = start_session();
  if (session == nullptr) return;
  if (request == KSTAT_PAUSE || request == KSTAT_RESUME) set_paused(request == KSTAT_PAUSE);
  if (request == KSTAT_FLUSH) session->flush();
  if (request == KSTAT_RANGE_PUSH) events::push_region(text);
  if (request == KSTAT_RANGE_POP) events::pop_region();
  if (request == KSTAT_MARKER) events::marker(text);
}

void kstat_fill_event_set(void* set, bool kokkos_will_init) {
  EventSet ours{};
#define KSTAT_SET(name, ...) ours.name = &kokkosp_##name;
  KSTAT_OWN_CALLBACKS(KSTAT_SET)
#undef KSTAT_SET
  fill_optional_callbacks(ours);
  std::memcpy(set, &ours, offsetof(EventSet, mark_kernel_static_info));
  if (kokkos_will_init) return;
  // Kokkos 3.4 neither starts such a tool nor fences for it.
  constexpr std::uint64_t interface_of_3_4 = 20210225;
  kokkosp_init_library(0, interface_of_3_4, 0, nullptr);
  if (Session* const session = current_session()) session->fenced = false;
}

}  // namespace kstat::tool
