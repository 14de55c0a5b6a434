// The `DB…` arguments that most commands take.
#pragma once

#include <filesystem>

#include "commands/commands.hpp"
#include "store/read.hpp"

namespace kstat::commands {

struct Inputs {
  std::vector<std::string> paths;
  bool keep_going = false;
  Timelines timelines = Timelines::skip;

  // `others` with the options that fill this around them.
  std::vector<Option> options(std::vector<Option> others);

  // Reads and merges every file. A run that is given twice counts once.
  Profile load() const;
};

// The `*.db` files directly in a folder, by name.
std::vector<std::filesystem::path> databases_in(const std::filesystem::path& folder);

// The files that the ranks of a job make of `path`, as a shell pattern: `app.rank*.db`.
std::string rank_files(const std::filesystem::path& path);

// While `kstat run` works, its processes save in a folder named by the output, this, and six random characters.
inline constexpr const char* parts_infix = ".parts-";

}  // namespace kstat::commands
