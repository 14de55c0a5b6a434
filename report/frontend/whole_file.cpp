#include "frontend/whole_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>

#include "support/error.hpp"

namespace kstat {

void write_whole_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft = path.parent_path() / (".kstat-" + std::to_string(getpid()) + ".tmp");
  unlink(draft.c_str());
  std::FILE* const file = std::fopen(draft.c_str(), "wbx");
  if (file == nullptr) throw_system_error("cannot write " + path.string(), errno);
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0 &&
                          fsync(fileno(file)) == 0;
  int cause = is_written ? 0 : errno;
  if (std::fclose(file) != 0 && cause == 0) cause = errno;
  if (cause == 0 && std::rename(draft.c_str(), path.c_str()) != 0) cause = errno;
  if (cause == 0) return;
  unlink(draft.c_str());
  throw_system_error("cannot write " + path.string(), cause);
}

}  // namespace kstat
