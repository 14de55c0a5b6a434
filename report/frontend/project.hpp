// Where the user's project is, as seen from the working folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace kstat {

inline constexpr const char* settings_name = "kstat.toml";
inline constexpr const char* lock_name = "kstat.lock";

// The nearest folder from here upwards that has a .git, or else this one.
std::filesystem::path repository();

// The nearest file of this name from here up to repository(), relative to here.
std::optional<std::filesystem::path> nearest_file(std::string_view name);

}  // namespace kstat
