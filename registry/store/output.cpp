#include "store/output.hpp"

#include <sys/stat.h>

#include <csignal>
#include <cstdio>

#include "store/draft.hpp"
#include "store/read.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

// Twice the longest default gap between snapshots. A file from another host that is older has no live writer.
constexpr std::uint64_t stale_ns = 20ULL * 60 * 1'000'000'000;

void rename_or_throw(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) throw_system_error("cannot write " + to.string(), errno);
}

// Gives the file a second name, unless that is taken. Some file systems have no hard links.
bool publish(const fs::path& written, const fs::path& name) {
  if (link(written.c_str(), name.c_str()) == 0) return true;
  if (errno == EEXIST || !create_new(name)) return false;
  rename_or_throw(written, name);
  return true;
}

void require_replaceable(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0) {
    if (!S_ISREG(status.st_mode)) throw Error("cannot write " + path.string() + ": not a regular file");
  } else if (errno == ENAMETOOLONG) {
    throw_system_error("cannot write " + path.string(), errno);
  }
}

}  // namespace

Output::Output(fs::path path, Process process, std::optional<std::uint64_t> start_ns, Notify notify)
    : path_(std::move(path)), process_(std::move(process)), start_ns_(start_ns), notify_(std::move(notify)) {
  require_replaceable(path_);
  const Draft trial(path_.parent_path(), process_);
}

void Output::save(const Profile& profile) {
  Draft draft(path_.parent_path(), process_);
  try {
    draft.write(profile);
  } catch (const Error& error) {
    throw Error("cannot write " + path_.string() + ": " + error.what());
  }
  if (saved_ && saved_ == identity_of(path_)) {
    rename_or_throw(draft.path(), path_);
  } else {
    claim_name(draft.path());
  }
  saved_ = identity_of(path_);
}

bool Output::retire_earlier() {
  if (!looks_like_profile(path_) || belongs_to_peer()) return false;
  move_aside();
  return true;
}

std::optional<Output::Identity> Output::identity_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return Identity{status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

bool Output::belongs_to_peer() const {
  if (!start_ns_) return false;
  Profile other;
  try {
    other = read_profile(path_, Timelines::skip);
  } catch (const Error&) {
    return false;
  }
  const Run& run = other.runs.begin()->second;
  if (other.runs.size() > 1 || !run.start_ns || !run.duration_ns || !run.pid) return false;
  const std::uint64_t saved_ns = *run.start_ns + *run.duration_ns;
  if (saved_ns >= *start_ns_) return true;
  if (run.ending != Ending::running) return false;
  if (run.host != process_.host) return saved_ns + stale_ns > *start_ns_;
  return *run.pid != process_.pid && (kill(static_cast<pid_t>(*run.pid), 0) == 0 || errno == EPERM);
}

void Output::claim_name(const fs::path& written) {
  while (!publish(written, path_)) {
    require_replaceable(path_);
    if (belongs_to_peer()) {
      const fs::path taken = path_;
      path_ = with_infix(path_, process_.host + '.' + std::to_string(process_.pid));
      notify_(taken.string() + " belongs to another process; saving to " + path_.string());
    } else {
      move_aside();
    }
  }
}

void Output::move_aside() {
  fs::path aside;
  for (int number = 1; aside.empty() || !create_new(aside); ++number) {
    aside = path_.string() + '.' + std::to_string(number);
  }
  if (std::rename(path_.c_str(), aside.c_str()) == 0) {
    notify_("kept the earlier " + path_.string() + " as " + aside.filename().string());
    return;
  }
  // Another process may have moved it first.
  const int cause = errno;
  unlink(aside.c_str());
  if (cause != ENOENT) throw_system_error("cannot move the earlier " + path_.string() + " aside", cause);
}

void retire_higher_ranks(std::string_view pattern, const Process& process, std::uint64_t start_ns,
                         const Notify& notify) {
  if (process.rank != 0U || !process.ranks_in_job || process.is_fork) return;
  const fs::path own = output_path(pattern, process);
  Process higher = process;
  higher.has_peers = true;
  const Notify say_nothing = [](const std::string&) {};
  // A job of one rank saves under the plain name, and so does not replace rank 0's file.
  const std::uint32_t first = output_path(pattern, higher) == own ? *process.ranks_in_job : 0;
  std::uint32_t count = 0;
  try {
    if (Output(output_path(pattern, higher), process, start_ns, say_nothing).belongs_to_peer()) return;
    for (;; ++count) {
      higher.rank = first + count;
      const fs::path path = output_path(pattern, higher);
      if (path == own || !looks_like_profile(path)) break;
      if (!Output(path, process, start_ns, say_nothing).retire_earlier()) break;
    }
  } catch (const Error& error) {
    notify(error.what());
  }
  if (count == 0) return;
  higher.rank = first;
  notify("an earlier job left " + std::to_string(count) + " more file" + (count == 1 ? "" : "s") + ", from " +
         output_path(pattern, higher).string() + " on; kept each file with a number after its name");
}

}  // namespace kstat
