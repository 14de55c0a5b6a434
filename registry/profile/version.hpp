// Versions as Kokkos numbers them: major * 10000 + minor * 100 + patch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kstat {

using Version = std::uint32_t;

// As "4.5.1".
std::string version_text(Version version);

// Takes "4", "4.5" or "4.5.1".
std::optional<Version> parse_version(std::string_view text);

}  // namespace kstat
