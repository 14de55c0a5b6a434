// kstat.toml, checked against the commands' options. docs/commands.md describes it.
#pragma once

#include <filesystem>
#include <map>

#include "frontend/command.hpp"

namespace kstat {

struct SettingValue {
  std::string place;                // "kstat.toml:3"
  std::vector<std::string> values;  // As on a command line, so a path is relative to here.
};

// By key, as "max-stack".
using CommandSettings = std::map<std::string, SettingValue>;

// What the file sets for each command, by its name. Throws Error for the file's first fault.
std::map<std::string, CommandSettings> read_settings(const std::filesystem::path& file,
                                                     const std::vector<Command>& commands);

// Throws Error if a file in `folder` may not name this setting's paths for writing.
void require_writable(const std::string& key, const SettingValue& setting, const std::filesystem::path& folder);

}  // namespace kstat
