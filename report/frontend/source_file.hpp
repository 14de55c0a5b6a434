#pragma once

#include <filesystem>

namespace kstat {

// Whether a file is source code or a build script, by its name or else by its first lines. An empty file is neither.
bool is_source_file(const std::filesystem::path& path);

// False if either file is missing.
bool was_edited_since(const std::filesystem::path& source, const std::filesystem::path& binary);

}  // namespace kstat
