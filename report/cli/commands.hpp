#pragma once

#include "frontend/command.hpp"

namespace kstat {

// The options that every command has.
struct SettingsChoice {
  std::string file;
  bool reads_none = false;
};

// In the order of --help. Their --config and --no-config point into `choice`.
std::vector<Command> all_commands(SettingsChoice& choice);

}  // namespace kstat
