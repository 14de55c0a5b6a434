#include "tool/say.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "support/text.hpp"
#include "tool/program.hpp"

namespace kstat::tool {

// One write, so that the lines of ranks do not mix, and none through the application's stdio.
void write_line(std::string_view line) noexcept {
  const QuietScope quiet;
  pollfd room{STDERR_FILENO, POLLOUT, 0};
  if (!has_stderr() || poll(&room, 1, 2000) == 0) return;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
}

void say(std::string_view message, std::string_view more) noexcept {
  const QuietScope quiet;
  try {
    write_line("kstat: " + printable(message) + printable(more) + '\n');
  } catch (const std::exception&) {
    // With no memory left for the line, the run still goes on.
  }
}

// Takes charge of only those signals that the application has not blocked itself.
QuietScope::QuietScope() noexcept : errno_(errno) {
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, nullptr, &before);
  sigemptyset(&blocked_);
  for (const int signal : {SIGPIPE, SIGXFSZ}) {
    if (sigismember(&before, signal) == 0) sigaddset(&blocked_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &blocked_, nullptr);
}

QuietScope::~QuietScope() {
  const timespec no_wait{};
  while (sigtimedwait(&blocked_, nullptr, &no_wait) > 0) {
  }
  pthread_sigmask(SIG_UNBLOCK, &blocked_, nullptr);
  errno = errno_;
}

}  // namespace kstat::tool
