#include "tool/say.hpp"

#include <cerrno>
#include <ctime>

#include "support/text.hpp"
#include "tool/stderr.hpp"

namespace kstat::tool {

void write_line(std::string_view line) noexcept {
  const QuietScope quiet;
  Stderr::get().write(line);
}

void say(std::string_view message, std::string_view more) noexcept {
  const QuietScope quiet;
  try {
    write_line("kstat: " + printable(message) + printable(more) + '\n');
  } catch (const std::exception&) {
    // With no memory left for the line, the run still goes on.
  }
}

sigset_t block_all_signals() noexcept {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  return before;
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
