// The `DB…` arguments that most commands take.
#pragma once

#include <filesystem>

#include "commands/commands.hpp"
#include "store/profile.hpp"

namespace kstat::commands {

struct Inputs {
  std::vector<std::string> paths;
  bool keep_going = false;

  // `others` with the options that fill this around them.
  std::vector<Option> options(std::vector<Option> others);

  // Reads and merges every file. A run that is given twice counts once.
  Profile load() const;
};

// The `*.db` files directly in a folder, by name.
std::vector<std::filesystem::path> databases_in(const std::filesystem::path& folder);

}  // namespace kstat::commands
