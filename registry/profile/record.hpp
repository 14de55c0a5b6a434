// Reads the bytes of a record, from a running program or from a file.
#pragma once

#include <kstat/record.h>

#include <optional>
#include <string_view>

#include "profile/profile.hpp"

namespace kstat {

// The bytes of a record together with the names and members that lie after it.
std::uint64_t stored_size(const kstat_record& record);

// `bytes` starts with a record and may go on past it. Empty unless it is whole and its name has the hash that it
// states. The site's module and offset are the caller's to fill.
std::optional<Site> decode_record(std::string_view bytes);

// The members that reflection put after a record. Empty if there are none, or if they do not lie inside the functor.
std::optional<Layout> decode_layout(std::string_view bytes);

}  // namespace kstat
