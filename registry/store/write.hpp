#pragma once

#include <filesystem>
#include <functional>

#include "profile/profile.hpp"

namespace kstat {

// Writes a whole database into `path`, an empty file that exists. Output, which calls this, is the way to save one.
// `opened` is called once the path is no longer needed, and before the first byte is written.
void write_profile(const Profile& profile, const std::filesystem::path& path, const std::function<void()>& opened = {});

}  // namespace kstat
