#pragma once

#include <filesystem>

#include "profile/profile.hpp"
#include "support/file.hpp"
#include "support/process.hpp"

namespace kstat {

// An empty file, or null if the name is taken. Throws Error for any other failure.
File create_new(const std::filesystem::path& path);

// A database under a hidden name, on its way to being the output. The name is gone when this is.
class Draft {
 public:
  // Throws Error unless a file can be made in `folder`.
  Draft(const std::filesystem::path& folder, const Process& process);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  // Writes and syncs it. Where the file system allows, a process that is killed meanwhile leaves no half of a file.
  void write(const Profile& profile);

  const std::filesystem::path& path() const { return path_; }

 private:
  bool write_unnamed(const Profile& profile);

  std::filesystem::path path_;
  File file_;
};

}  // namespace kstat
