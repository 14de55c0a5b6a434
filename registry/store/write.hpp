#pragma once

#include <filesystem>

#include "store/profile.hpp"

namespace kstat {

// Writes a whole database into `path`, an empty file that exists. Output, which calls this, is the way to save one.
void write_profile(const Profile& profile, const std::filesystem::path& path);

}  // namespace kstat
