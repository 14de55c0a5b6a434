#pragma once

#include "store/output.hpp"

namespace kstat::tool {

// Saves a process's profile where the user asked, or else in a fallback place. Each fault is said once.
class Saver {
 public:
  // Says at once if the place cannot be written.
  Saver(const std::string& pattern, Process process, std::uint64_t start_ns);

  // A snapshot that fails leaves the last one, and the next tries again. The last save tries the fallbacks too.
  // False if it failed.
  bool save(const Profile& profile, bool is_last);

  // Only after a save.
  const std::filesystem::path& path() const { return output_.value().path(); }

 private:
  // Moves to the first fallback that can be written, and that takes `profile` if there is one.
  void fall_back(const std::string& cause, const Profile* profile);

  Process process_;
  std::uint64_t start_ns_;
  std::vector<std::filesystem::path> fallbacks_;
  std::optional<Output> output_;
  bool said_failure_ = false;
};

}  // namespace kstat::tool
