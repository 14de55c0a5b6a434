#include "read/load/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "profile/limits.hpp"
#include "profile/merge.hpp"
#include "read/binary/scan.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/functor_size_file.hpp"
#include "read/load/input_gaps.hpp"
#include "read/load/peers.hpp"
#include "read/lock/lock_file.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace kstat::load {
namespace {

namespace fs = std::filesystem;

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

class Loader {
 public:
  explicit Loader(const Request& request) : request_(request) {}

  Profile load() && {
    for (const std::string& path : request_.paths) {
      try {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) {
          sort_folder(path);
        } else {
          sort_file(path);
        }
      } catch (const Error& error) {
        leave_out(path, error.what(), request_.paths.size() > 1);
      }
    }
    if (!binaries_.empty()) scan();
    std::size_t repeated = 0;
    with_results_ahead(
        files_, [this](const fs::path& file) { return read(file); },
        [&](const fs::path& file, std::future<Profile> contents) { repeated += add(file, std::move(contents)); });
    if (profile_.runs.empty()) throw Error("none of the files could be read");
    profile_.runs.begin()->second.notes.merge(notes_);
    note_unread_peers(profile_, single_runs_);
    if (repeated != 0) {
      request_.notify(
          fmt::format("{} run{} given more than once, and counted once", repeated, repeated == 1 ? "" : "s"));
    }
    return std::move(profile_);
  }

 private:
  void leave_out(const std::string& path, const std::string& fault, bool has_others) {
    if (!request_.keep_going) throw Error(fault + (has_others ? "; --keep-going reads the rest" : ""));
    request_.notify(fault + "; left out");
    notes_[note::unread_file + path] = 1;
  }

  // A file that is neither a binary nor a database is taken for the kind that the command prefers, and gets that error.
  void sort_file(const std::string& path) {
    if (std::error_code ignored; fs::is_regular_file(path, ignored) && lock::is_lock(path))
      throw Error(path + ": a lock serves only by itself, as a baseline or as one side of kstat diff");
    const bool is_binary =
        request_.prefers_binaries ? !looks_like_profile(path) && !is_table(path) : binary::is_binary(path);
    if (is_binary) return binaries_.push_back(path);
    files_.emplace_back(path);
  }

  void sort_folder(const std::string& path) {
    const std::vector<fs::path> databases = request_.prefers_binaries ? std::vector<fs::path>() : databases_in(path);
    const bool has_kstats = std::any_of(databases.begin(), databases.end(), looks_like_profile);
    if (databases.empty() || (!(has_kstats && request_.needs_runs) && binary::is_build_folder(path))) {
      if (has_kstats) notes_[note::unread_folder + path] = 1;
      return binaries_.push_back(path);
    }
    files_.insert(files_.end(), databases.begin(), databases.end());
  }

  static bool is_table(const fs::path& path) {
    return folded(path.extension().string()) == ".csv" && !looks_like_profile(path);
  }

  void scan() {
    const auto advance = [&](std::size_t files) { request_.advance("scanning", files); };
    const binary::ForeignKernels foreign{.are_wanted = request_.all_kernels,
                                         .wants_reads = request_.all_kernels || request_.need != Need::rows,
                                         .is_only_shown = request_.need != Need::all};
    try {
      profile_ = binary::scan(binaries_,
                              {request_.keep_going, request_.notify, advance, foreign,
                               [&](const std::string& path) { notes_[note::unread_file + path] = 1; }, request_.arch});
    } catch (const binary::NoBinary& error) {
      std::error_code ignored;
      const bool may_hold_both = !request_.prefers_binaries && fs::is_directory(binaries_.front(), ignored);
      leave_out(binaries_.front(),
                may_hold_both ? binaries_.front() + ": a folder with no .db file in it, and no binary" : error.what(),
                !files_.empty());
    }
    add_binary_facts(profile_);
  }

  Profile read(const fs::path& file) const {
    return is_table(file) ? read_functor_sizes(file, file.filename()) : read_profile(file, request_.timelines);
  }

  // Returns how many of its runs were there already.
  std::size_t add(const fs::path& file, std::future<Profile> contents) {
    std::size_t repeated = 0;
    try {
      Profile more = contents.get();
      const std::optional<Id> only = more.runs.size() == 1 ? std::optional(more.runs.begin()->first) : std::nullopt;
      repeated = merge(profile_, std::move(more));
      if (only) single_runs_.emplace_back(file, *only);
    } catch (const Error& error) {
      const std::string fault = error.what();
      const char* const nor = ends_with(fault, "not an SQLite database") ? ", nor a binary" : "";
      leave_out(file, fault + nor + (files_.size() == 1 ? lookalikes(file) : ""), files_.size() > 1);
    }
    if (profile_.kernels.size() > most_kernels) throw Error(file.string() + " brings the total to " + too_many_kernels);
    request_.advance(fmt::format("reading {} file{}", files_.size(), files_.size() == 1 ? "" : "s"), files_.size());
    return repeated;
  }

  const Request& request_;
  std::vector<std::string> binaries_;
  std::vector<fs::path> files_;  // Databases and tables.
  std::vector<std::pair<fs::path, Id>> single_runs_;
  std::map<std::string, std::uint64_t> notes_;
  Profile profile_;
};

}  // namespace

Profile profile_of(const Request& request) { return Loader(request).load(); }

bool hides_databases(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored) || !binary::is_build_folder(path)) return false;
  const std::vector<fs::path> databases = databases_in(path);
  return std::any_of(databases.begin(), databases.end(), looks_like_profile);
}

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

}  // namespace kstat::load
