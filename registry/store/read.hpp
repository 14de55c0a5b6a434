#pragma once

#include <filesystem>

#include "profile/profile.hpp"

namespace kstat {

// Timelines can be far larger than the rest of a file, and few commands need them.
enum class Timelines { read, skip };

// Never creates or changes a file. Throws an Error that names the file and says whether it is missing, empty, not
// SQLite, another program's, damaged or too new. In the result, every ID and index refers to something.
Profile read_profile(const std::filesystem::path& path, Timelines timelines = Timelines::read);

// Whether the file begins as a kstat database does.
bool looks_like_profile(const std::filesystem::path& path);

}  // namespace kstat
