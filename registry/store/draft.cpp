#include "store/draft.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>

#include "profile/ids.hpp"
#include "store/write.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

void sync(const File& file) {
  if (fsync(file.descriptor()) != 0 && errno != EINVAL) throw_system_error("sync failed", errno);
}

bool copy(const File& from, const File& to) {
  for (;;) {
    const ssize_t copied = sendfile(to.descriptor(), from.descriptor(), nullptr, std::size_t{1} << 30U);
    if (copied == 0 || (copied < 0 && errno != EINTR)) return copied == 0;
  }
}

}  // namespace

// Read-only, since it may get the number of a standard stream that the program has closed.
File create_new(const std::filesystem::path& path) {
  File file(open(path.c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file && errno != EEXIST) throw_system_error("cannot write in " + path.parent_path().string(), errno);
  return file;
}

Draft::Draft(const std::filesystem::path& folder, const Process& process) {
  while (!file_) {
    const Id unique = Hasher().add(process.host).add(process.pid).add(nanoseconds_since_1970()).id();
    path_ = folder / (".kstat-" + id_text(unique) + ".tmp");
    file_ = create_new(path_);
  }
}

Draft::~Draft() { unlink(path_.c_str()); }

// SQLite opens files only by name. So its file is unlinked while still empty, and the name goes to a finished copy.
bool Draft::write_unnamed(const Profile& profile) {
  const File unnamed(open(path_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (unnamed.descriptor() <= STDERR_FILENO) return false;
  write_profile(profile, path_, [&] { unlink(path_.c_str()); });
  if (copy(file_, unnamed)) {
    sync(unnamed);
    const std::string handle = "/proc/self/fd/" + std::to_string(unnamed.descriptor());
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
  }
  file_ = create_new(path_);
  return false;
}

void Draft::write(const Profile& profile) {
  if (!write_unnamed(profile)) {
    write_profile(profile, path_);
    sync(file_);
  }
  // NFS gives a hidden name to a file that is unlinked while it is open.
  file_ = File();
}

}  // namespace kstat
