#include "commands/inputs.hpp"

#include <algorithm>

#include "render/units.hpp"
#include "store/error.hpp"
#include "store/merge.hpp"
#include "store/read.hpp"

namespace kstat::commands {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> expand(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const std::vector<fs::path> found =
        fs::is_directory(path, ignored) ? databases_in(path) : std::vector<fs::path>{path};
    if (found.empty()) throw Error(path + ": a folder with no .db file in it");
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace

std::vector<fs::path> databases_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
    if (entry->path().extension() == ".db") files.push_back(entry->path());
  }
  if (error) throw_system_error(folder.string() + ": cannot list it", error.value());
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Option> Inputs::options(std::vector<Option> others) {
  others.insert(others.begin(), {"DB", "", "Databases, or folders of them", &paths});
  others.push_back({"--keep-going", "", "Name a file that cannot be read, and go on with the rest", &keep_going});
  return others;
}

Profile Inputs::load() const {
  const std::vector<fs::path> files = expand(paths);
  Profile profile;
  std::size_t repeated = 0;
  for (const fs::path& file : files) {
    try {
      repeated += merge(profile, read_profile(file));
    } catch (const Error& error) {
      if (!keep_going) throw Error(error.what() + std::string(files.size() > 1 ? "; --keep-going reads the rest" : ""));
      notify(error.what() + std::string("; left out"));
    }
  }
  if (profile.runs.empty()) throw Error("none of the files could be read");
  if (repeated != 0) notify(render::counted(repeated, "run") + " given more than once, and counted once");
  return profile;
}

}  // namespace kstat::commands
