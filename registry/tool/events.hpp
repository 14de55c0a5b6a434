// What kstat itself does at each event.
#pragma once

#include <kstat/record.h>

#include <kstat/detail/transfer_event.hpp>

#include "tool/lifecycle.hpp"

namespace kstat::tool::events {

// Set in the ID of a launch that is not recorded. A recorder's own IDs stay below it.
inline constexpr std::uint64_t skipped_bit = std::uint64_t{1} << 62U;
inline bool is_skipped(std::uint64_t id) noexcept { return id / skipped_bit == 1; }

inline const char* or_empty(const char* text) noexcept { return text != nullptr ? text : ""; }

// Counts the event as lost if `action` throws, which in practice means that memory ran out.
template <class Action>
inline void guarded(Action action) noexcept {
  try {
    action();
  } catch (const std::exception&) {
    if (Session* const session = current_session()) ++session->lost_events;
  }
}

// These two give an empty Info unless the caller passed a real record, or a size that a functor can have.
inline Info info_of_record(const void* record) noexcept {
  const auto* const known = static_cast<const kstat_record*>(record);
  return known != nullptr && known->magic == KSTAT_RECORD_MAGIC ? Info{known, known->digest} : Info{};
}
Info info_of_size(const void* info) noexcept;

// These obey a pause and KSTAT_REGIONS, and tell the observers. Each launch gets an ID of its own.
std::uint64_t begin(const char* label, LaunchKind kind, bool record_follows) noexcept;
void mark(std::uint64_t id, Info info, std::uint64_t iterations) noexcept;
void end(std::uint64_t id) noexcept;
// The launch that this thread began last, if that is still open and has no static info.
std::optional<std::uint64_t> unmarked_launch() noexcept;

// These do nothing without KSTAT_POINTERS. Call `examine_functor` after `mark`.
void examine_functor(std::uint64_t id, Info info, const void* functor) noexcept;
void deallocate(const void* data) noexcept;

// An allocation, or one side of a copy. Neither text is null.
struct Buffer {
  const char* space;
  const char* label;
  const void* data;
};
void begin_fence(const char* name, Device device) noexcept;
void end_fence() noexcept;
void begin_copy(const Buffer& to, const Buffer& from, std::uint64_t bytes) noexcept;
void end_copy() noexcept;
void allocate(const Buffer& buffer, std::uint64_t bytes) noexcept;
void note_transfer(detail::TransferEvent event, const char* label, std::uint64_t bytes) noexcept;

void push_region(const char* name) noexcept;
void pop_region() noexcept;

// Goes only to the timeline and the bridges.
void marker(const char* name) noexcept;

void create_section(const char* name, std::uint32_t& id) noexcept;
void start_section(std::uint32_t id) noexcept;
void stop_section(std::uint32_t id, bool destroy) noexcept;

}  // namespace kstat::tool::events
