#include "commands/inputs.hpp"

#include <algorithm>

#include "commands/progress.hpp"
#include "render/units.hpp"
#include "store/error.hpp"
#include "store/limits.hpp"
#include "store/merge.hpp"
#include "store/read.hpp"
#include "store/text.hpp"

namespace kstat::commands {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> expand(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path};
  std::vector<fs::path> files = databases_in(path);
  if (files.empty()) throw Error(path + ": a folder with no .db file in it");
  return files;
}

// Where the data of a file that was never written may be.
std::string lookalikes(const fs::path& file) {
  std::error_code error;
  if (fs::exists(file, error) || error) return {};
  const fs::path folder = file.parent_path();
  const std::string ranks = file.stem().string() + ".rank";
  const std::string parts = file.filename().string() + parts_infix;
  for (fs::directory_iterator entry(folder / ".", error); entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.rfind(parts, 0) == 0) {
      return "; a kstat run that has not ended, or was killed, has its snapshots in " + (folder / name).string();
    }
    if (name.rfind(ranks, 0) == 0 && entry->path().extension() == file.extension()) {
      return "; each rank has its own: " + rank_files(file);
    }
  }
  return {};
}

}  // namespace

std::string rank_files(const fs::path& path) {
  const std::string extension = path.extension();
  return shell_quoted((path.parent_path() / path.stem()).string() + ".rank") + '*' +
         (extension.empty() ? "" : shell_quoted(extension));
}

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
  const auto leave_out = [&](const std::string& fault, bool has_others) {
    if (!keep_going) throw Error(fault + (has_others ? "; --keep-going reads the rest" : ""));
    notify(fault + "; left out");
  };
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    try {
      for (fs::path& file : expand(path)) files.push_back(std::move(file));
    } catch (const Error& error) {
      leave_out(error.what(), paths.size() > 1);
    }
  }

  Profile profile;
  std::size_t repeated = 0;
  Progress progress("reading " + render::counted(files.size(), "file"), files.size());
  for (const fs::path& file : files) {
    try {
      repeated += merge(profile, read_profile(file, timelines));
    } catch (const Error& error) {
      leave_out(error.what() + (files.size() == 1 ? lookalikes(file) : ""), files.size() > 1);
    }
    if (profile.kernels.size() > most_kernels) throw Error(file.string() + " brings the total to " + too_many_kernels);
    progress.advance();
  }
  if (profile.runs.empty()) throw Error("none of the files could be read");
  if (repeated != 0) notify(render::counted(repeated, "run") + " given more than once, and counted once");
  return profile;
}

}  // namespace kstat::commands
