#include "study/applications.hpp"

#include <algorithm>
#include <set>

#include "profile/merge.hpp"
#include "read/binary/scan.hpp"
#include "read/load/functor_size_file.hpp"
#include "read/load/input_gaps.hpp"
#include "store/read.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat::load {
namespace {

namespace fs = std::filesystem;

struct StudyInput {
  std::string path;
  bool is_table;
  std::string application;  // The path that names its application.
};

// A file named .db is never a table, so that a damaged database is reported as one. A pipe is always a table, since
// SQLite cannot read it, and looking at its start would use that up.
bool is_table(const fs::path& path) {
  std::error_code ignored;
  return path.extension() != ".db" &&
         !(fs::is_regular_file(path, ignored) && (looks_like_profile(path) || binary::is_binary(path)));
}

std::vector<StudyInput> inputs_in(const std::string& path, bool by_file) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {{.path = path, .is_table = is_table(path), .application = path}};
  const StudyInput folder{.path = path, .is_table = false, .application = path};
  std::vector<StudyInput> inputs;
  // The CSV files in a build folder may be about anything, so only its binaries count.
  if (fs::exists(fs::path(path) / "CMakeCache.txt", error)) return {folder};
  if (!databases_in(path).empty()) inputs.push_back(folder);
  for (fs::directory_iterator entry(path, error); entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string file = entry->path().string();
    if (folded(entry->path().extension().string()) == ".csv") {
      inputs.push_back({.path = file, .is_table = true, .application = by_file ? path : file});
    }
  }
  if (inputs.empty()) inputs.push_back(folder);
  return inputs;
}

std::vector<StudyInput> expand(const Request& request, bool by_file) {
  std::vector<StudyInput> all;
  std::set<fs::path> seen;
  for (const std::string& path : request.paths) {
    for (const StudyInput& input : inputs_in(path, by_file)) {
      std::error_code error;
      const fs::path real = fs::canonical(input.path, error);
      if (error || seen.insert(real).second) {
        all.push_back(input);
      } else {
        request.notify(input.path + ": given more than once, and counted once");
      }
    }
  }
  return all;
}

std::string last_name(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).filename().string();
}

// The last part of the application's path, or the whole path if another application has the same last part.
std::string application_name(const StudyInput& input, const std::vector<StudyInput>& all) {
  const std::string name = last_name(input.application);
  const auto clashes = [&](const StudyInput& other) {
    return other.application != input.application && last_name(other.application) == name;
  };
  return name.empty() || std::any_of(all.begin(), all.end(), clashes) ? input.application : name;
}

}  // namespace

Profile load_applications(const Request& request, bool by_file) {
  const std::vector<StudyInput> all = expand(request, by_file);
  Profile profile;
  std::size_t repeated = 0;
  std::map<std::string, std::uint64_t> left_out;
  const auto add = [&](const std::string& path, const auto& load) {
    try {
      repeated += merge(profile, load());
    } catch (const Error& error) {
      if (!request.keep_going) throw;
      request.notify(error.what() + std::string("; left out"));
      left_out[note::unread_file + path] = 1;
    }
  };
  Request databases = request;
  databases.paths.clear();
  for (const StudyInput& input : all) {
    if (!input.is_table && !by_file) {
      databases.paths.push_back(input.path);
      continue;
    }
    add(input.path, [&, name = application_name(input, all)] {
      if (input.is_table) return read_functor_sizes(input.path, name);
      Request one = request;
      one.paths = {input.path};
      Profile loaded = profile_of(one);
      for (auto& [id, run] : loaded.runs) run.program = name;
      return loaded;
    });
  }
  if (!databases.paths.empty()) add(databases.paths.front(), [&] { return profile_of(databases); });
  if (profile.runs.empty()) throw Error("none of the files could be read");
  profile.runs.begin()->second.notes.merge(left_out);
  if (repeated != 0) request.notify("a run that is in more than one file is counted once, under one of them");
  return profile;
}

}  // namespace kstat::load
