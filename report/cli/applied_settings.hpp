// Gives the command that is about to run what kstat.toml sets, and the command line does not.
#pragma once

#include <set>

#include "cli/commands.hpp"
#include "cli/settings.hpp"

namespace kstat {

class AppliedSettings {
 public:
  // `given` has the keys of what the command line gave. Throws Error for a fault of the file, or if the command is left
  // without an input that it needs.
  AppliedSettings(const Command& command, const std::vector<Command>& commands, const SettingsChoice& choice,
                  const std::set<std::string>& given);

  // A command's error, with the file's line if it is about something that the file set.
  std::string with_origin(const std::string& message) const;

 private:
  void read(const std::vector<Command>& commands, const SettingsChoice& choice);
  void drop_unwanted(const std::set<std::string>& given);
  void protect_files() const;

  const Command& command_;
  std::filesystem::path file_;  // Empty if there is none.
  CommandSettings settings_;
};

}  // namespace kstat
