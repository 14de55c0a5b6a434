#pragma once

#include <filesystem>
#include <functional>
#include <tuple>

#include "profile/profile.hpp"
#include "support/process.hpp"

namespace kstat {

// Shows one line to the user.
using Notify = std::function<void(const std::string&)>;

// The place where one process saves a profile, as often as it likes. Each save is a whole database, written under a
// temporary name and renamed, with no file lock. It replaces nothing but its own last save: an earlier run's file
// moves to `NAME.1`, `NAME.2` and so on.
class Output {
 public:
  // With `start_ns`, a file of a process that was running at or after that time keeps its name, and this one takes
  // another. Throws Error unless a file can be made there.
  Output(std::filesystem::path path, Process process, std::optional<std::uint64_t> start_ns, Notify notify);

  // Throws Error, and then leaves the last save as it was.
  void save(const Profile& profile);

  // Moves an earlier run's database aside now, so that it cannot pass for this one's if nothing is ever saved. False
  // if there is none.
  bool retire_earlier();

  // Whether the file there is of a process that was running when this one started, or later.
  bool belongs_to_peer() const;

  const std::filesystem::path& path() const { return path_; }

 private:
  // Device, inode, size and time of change. An open descriptor would not do: the application may close and reuse it.
  using Identity = std::tuple<std::uint64_t, std::uint64_t, std::int64_t, std::int64_t, std::int64_t>;
  static std::optional<Identity> identity_of(const std::filesystem::path& path);

  void claim_name(const std::filesystem::path& written);
  void move_aside();

  std::filesystem::path path_;
  Process process_;
  std::optional<std::uint64_t> start_ns_;
  Notify notify_;
  std::optional<Identity> saved_;
};

// On the first rank of a job whose size is known, moves aside the files of the further ranks that an earlier job had.
// It leaves those of a job that is still running.
void retire_higher_ranks(std::string_view pattern, const Process& process, std::uint64_t start_ns,
                         const Notify& notify);

}  // namespace kstat
