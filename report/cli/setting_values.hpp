// From a value in kstat.toml to what the command line would have given.
#pragma once

#include <filesystem>

#include "cli/toml_file.hpp"
#include "frontend/command.hpp"

namespace kstat {

// Whether the option's values name files or folders. Those of --rules may.
bool takes_paths(const Option& option, std::string_view key);

// False if the entry is a word that is not among the option's choices.
bool is_among_choices(const Option& option, const TomlEntry& entry);

// The checked values, with paths relative to here and not to `folder`. Throws Error, which starts with `subject`.
std::vector<std::string> values_for(const Option& option, const std::string& key, const TomlEntry& entry,
                                    const std::filesystem::path& folder, const std::string& subject);

}  // namespace kstat
