// What kstat itself does at each event.
#pragma once

#include <kstat/record.h>

#include "tool/lifecycle.hpp"

namespace kstat::tool::events {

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

// These obey a pause and KSTAT_REGIONS, and tell the observers. Every launch gets an ID of its own.
std::uint64_t begin(const char* label, LaunchKind kind, bool record_follows) noexcept;
void mark(std::uint64_t id, Info info, std::uint64_t iterations) noexcept;
void end(std::uint64_t id) noexcept;

void push_region(const char* name) noexcept;
void pop_region() noexcept;

// Only the observers hear of these.
void push(EventKind kind, const char* name, std::uint64_t amount) noexcept;
void push_deep_copy(const char* from, const char* to, std::uint64_t bytes) noexcept;
void pop(EventKind kind) noexcept;
void marker(const char* name) noexcept;

void create_section(const char* name, std::uint32_t& id) noexcept;
void start_section(std::uint32_t id) noexcept;
void stop_section(std::uint32_t id, bool destroy) noexcept;

}  // namespace kstat::tool::events
