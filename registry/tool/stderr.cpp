#include "tool/stderr.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <optional>

#include "support/process.hpp"
#include "tool/say.hpp"

// glibc exports its list of open streams, but no header declares it.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
extern __attribute__((visibility("default"))) FILE* _IO_list_all;
__attribute__((visibility("default"))) void _IO_list_lock();
__attribute__((visibility("default"))) void _IO_list_unlock();
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace kstat::tool {
namespace {

using FileId = std::pair<dev_t, ino_t>;

std::atomic<Stderr*> the_stderr{nullptr};

// With no name, the descriptor's own.
std::optional<FileId> file_at(int descriptor, const char* name = "") {
  struct stat status {};
  if (fstatat(descriptor, name, &status, AT_EMPTY_PATH) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

// As after fopen, or the opening of an ofstream.
bool belongs_to_other_stream() {
  bool found = false;
  _IO_list_lock();
  for (const FILE* stream = _IO_list_all; stream != nullptr; stream = stream->_chain) {
    found = found || (stream != stderr && stream->_fileno == STDERR_FILENO);
  }
  _IO_list_unlock();
  return found;
}

// A terminal, /dev/null, a pipe or an appended file with no name, or a socket that the parent made.
bool can_hold_no_data() {
  struct stat status {};
  struct statfs system {};
  ucred peer{};
  socklen_t size = sizeof(peer);
  if (fstat(STDERR_FILENO, &status) != 0) return false;
  return S_ISCHR(status.st_mode) || (status.st_nlink == 0 && (fcntl(STDERR_FILENO, F_GETFL) & O_APPEND) != 0) ||
         (fstatfs(STDERR_FILENO, &system) == 0 && system.f_type == PIPEFS_MAGIC) ||
         (getsockopt(STDERR_FILENO, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid != 0 &&
          peer.pid == getppid());
}

std::array<char, 32> of_parent(const char* entry) {
  std::array<char, 32> path{};
  static_cast<void>(std::snprintf(path.data(), path.size(), "/proc/%d/%s", getppid(), entry));
  return path;
}

bool parent_has_open(FileId file) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(of_parent("fd").data()), closedir);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this folder.
  while (const dirent* const entry = folder ? readdir(folder.get()) : nullptr) {
    if (file_at(dirfd(folder.get()), entry->d_name) == file) return true;
  }
  return false;
}

// A stream has no orientation until its first use.
bool program_prints_there() {
  return stderr->_mode != 0 && ferror_unlocked(stderr) == 0 && lseek(STDERR_FILENO, 0, SEEK_CUR) > 0;
}

// As after `2>log`, if the program has printed nothing. A file that is not empty may hold its data from an earlier run.
bool is_unused_log() {
  struct stat status {};
  const int flags = fcntl(STDERR_FILENO, F_GETFL);
  return fstat(STDERR_FILENO, &status) == 0 && (flags & O_ACCMODE) == O_WRONLY &&
         lseek(STDERR_FILENO, 0, SEEK_CUR) == 0 && status.st_size == 0;
}

}  // namespace

// A descriptor that closes at exec cannot have been inherited. Nothing shows whether a file was opened by the shell for
// `2>log` or by the program itself, so that stays in doubt until the program's use of it tells.
Stderr::Stderr() noexcept {
  const std::optional<FileId> file = file_at(STDERR_FILENO);
  if (!file || fcntl(STDERR_FILENO, F_GETFD) == FD_CLOEXEC || environment(no_stderr_variable) == "1") return;
  if (belongs_to_other_stream()) return;
  file_ = *file;
  trust_ = Trust::certain;
  if (can_hold_no_data() || file == file_at(STDOUT_FILENO) || program_prints_there()) return;
  is_parents_ = parent_has_open(file_);
  const bool may_be_fork = file_at(AT_FDCWD, of_parent("exe").data()) == file_at(AT_FDCWD, "/proc/self/exe");
  if (!is_parents_ || may_be_fork) trust_ = Trust::doubtful;
}

Stderr& Stderr::get() noexcept {
  if (the_stderr == nullptr) {
    static Stderr own;
    share(own);
  }
  return *the_stderr;
}

void Stderr::share(Stderr& stream) noexcept { the_stderr = &stream; }

void Stderr::write_held_lines() noexcept {
  const Stderr* const stream = the_stderr;
  if (stream == nullptr || stream->held_size_ == 0) return;
  const QuietScope quiet;
  const bool is_log = program_prints_there() || (!stream->is_parents_ && is_unused_log());
  if (is_log && !belongs_to_other_stream()) stream->write_now({stream->held_.data(), stream->held_size_});
}

void Stderr::write(std::string_view line) noexcept {
  if (trust_ == Trust::certain) write_now(line);
  if (trust_ != Trust::doubtful) return;
  std::size_t size = held_size_;
  while (size + line.size() <= held_.size()) {
    if (!held_size_.compare_exchange_weak(size, size + line.size())) continue;
    line.copy(held_.data() + size, line.size());
    return;
  }
}

void Stderr::leave_to_parent() noexcept {
  is_parents_ = true;
  held_size_ = 0;
}

// One write, so that the lines of ranks do not mix, and none through the application's stdio.
void Stderr::write_now(std::string_view lines) const noexcept {
  pollfd room{STDERR_FILENO, POLLOUT, 0};
  if (poll(&room, 1, 2000) == 0 || file_at(STDERR_FILENO) != file_) return;
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, lines.data(), lines.size());
}

}  // namespace kstat::tool
