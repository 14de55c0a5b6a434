// The other installed files, found from where this program is. Each throws Error if its file is missing.
#pragma once

#include <filesystem>

namespace kstat {

std::filesystem::path hook_header();
std::filesystem::path tool_library();
std::filesystem::path cmake_everywhere();

const char* version();

}  // namespace kstat
