#pragma once

#include <string_view>

namespace kstat {

// Whether the type is one of the standard library's that keep their contents in the host's memory. A pointer or a
// reference to one is not.
bool is_host_container_type(std::string_view type);

}  // namespace kstat
