// What kstat itself does at each event.
#pragma once

#include <kstat/record.h>

#include "tool/lifecycle.hpp"

namespace kstat::tool::events {

// The IDs of launches that are not recorded have this bit, which a recorder's never reach.
inline constexpr std::uint64_t skipped_bit = std::uint64_t{1} << 62U;
inline bool is_skipped(std::uint64_t id) noexcept { return id / skipped_bit == 1; }

inline const char* or_empty(const char* text) noexcept { return text != nullptr ? text : ""; }

// In practice the exception is std::bad_alloc.
template <class Action>
inline void guarded(Action action) noexcept {
  try {
    action();
  } catch (const std::exception&) {
    if (Session* const session = current_session()) ++session->lost_events;
  }
}

// Empty for what is no record, or no possible size.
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

// These do nothing without KSTAT_POINTERS. The first comes after `mark`.
void examine_functor(std::uint64_t id, Info info, const void* functor) noexcept;
void deallocate(const void* data) noexcept;

// No text of these is null.
struct Place {
  const char* space;
  const char* label;
  const void* data;
};
void begin_fence(const char* name, Device device) noexcept;
void end_fence() noexcept;
void begin_copy(const Place& to, const Place& from, std::uint64_t bytes) noexcept;
void end_copy() noexcept;
void allocate(const Place& place, std::uint64_t bytes) noexcept;

void push_region(const char* name) noexcept;
void pop_region() noexcept;

// Only the observers hear of it.
void marker(const char* name) noexcept;

void create_section(const char* name, std::uint32_t& id) noexcept;
void start_section(std::uint32_t id) noexcept;
void stop_section(std::uint32_t id, bool destroy) noexcept;

}  // namespace kstat::tool::events
