// The command that the user typed, from which to make the one to type next.
#pragma once

#include <string>
#include <vector>

namespace kstat {

// The words after `kstat`. main gives them once.
void remember_typed_command(std::vector<std::string> words);

// Each is quoted for a shell. `options` must be so already.
std::string typed_command_with(const std::string& options);
std::string typed_command_without(const std::string& flag);

// " --config FILE" or " --no-config" if that was typed, which a command that is suggested needs too.
std::string typed_settings_choice();

// A path as an argument, which neither a shell nor kstat takes for anything else.
std::string path_argument(const std::string& path);

}  // namespace kstat
