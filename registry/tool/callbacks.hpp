// All that libkstat.so exports, but for optional_callbacks.hpp.
#pragma once

#include <kstat/detail/asked_shape.hpp>
#include <kstat/detail/transfer_event.hpp>

#include "tool/event_set.hpp"

namespace kstat::tool {

#pragma GCC visibility push(default)
extern "C" {
#define KSTAT_DECLARE(name, ...) void kokkosp_##name(__VA_ARGS__);
KSTAT_OWN_CALLBACKS(KSTAT_DECLARE)
KSTAT_DECLARE(mark_kernel_static_info, std::uint64_t, const void*)
#undef KSTAT_DECLARE

// For hook.hpp, launch.hpp, kstat.h and event_set.hpp. Users' binaries call these, so none ever changes.
void kstat_mark_record(std::uint64_t id, const void* record, std::uint64_t iterations);
void kstat_mark_functor(std::uint64_t id, const void* record, std::uint64_t iterations, const void* functor);
void kstat_mark_shape(const void* record, const detail::AskedShape* shape, std::uint64_t digest) noexcept;
void kstat_show_functor(std::uint64_t id, const void* record, const void* functor) noexcept;
void kstat_note_transfer(detail::TransferEvent event, const char* label, std::uint64_t bytes) noexcept;
std::uint64_t kstat_begin_launch(const char* label, const void* record) noexcept;
void kstat_end_launch(std::uint64_t id) noexcept;
void kstat_control(int request, const char* text) noexcept;
void kstat_fill_event_set(void* set, bool kokkos_will_init);
}
#pragma GCC visibility pop

}  // namespace kstat::tool
