// What kstat.toml may not do, since a pull request can edit it.
#pragma once

#include <filesystem>
#include <string_view>

#include "frontend/command.hpp"

namespace kstat {

// Why only the command line may give the option of this key. Empty if the file may too.
std::string_view why_refused(std::string_view key, const std::vector<Command>& commands);

// Why the file in `folder` may not have kstat write to `path`, which is relative to here. Empty if it may.
std::string_view why_not_writable(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace kstat
