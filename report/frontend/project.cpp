#include "frontend/project.hpp"

namespace kstat {

namespace fs = std::filesystem;

fs::path repository() {
  std::error_code ignored;
  for (fs::path folder = fs::current_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) return folder;
  }
  return fs::current_path();
}

std::optional<fs::path> nearest_file(std::string_view name) {
  std::error_code ignored;
  const fs::path root = repository();
  fs::path upwards;
  for (fs::path folder = fs::current_path();; folder = folder.parent_path(), upwards /= "..") {
    if (fs::exists(fs::symlink_status(folder / name, ignored))) return upwards / name;
    if (folder == root) return std::nullopt;
  }
}

}  // namespace kstat
