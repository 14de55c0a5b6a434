// The library's messages, and guards that keep its I/O from disturbing the application.
#pragma once

#include <csignal>
#include <string>
#include <string_view>

namespace kstat::tool {

// One line on stderr. `Stderr` says when it is held back, or dropped.
void say(std::string_view message, std::string_view more = {}) noexcept;

// A whole line, for where nothing may be allocated.
void write_line(std::string_view line) noexcept;

// `say`, as a Notify.
inline void notify(const std::string& message) { say(message); }

// While this lives, a write to a closed pipe or past a file-size limit fails instead of ending the process. It also
// puts errno back.
class QuietScope {
 public:
  QuietScope() noexcept;
  QuietScope(const QuietScope&) = delete;
  QuietScope& operator=(const QuietScope&) = delete;
  ~QuietScope();

 private:
  sigset_t blocked_{};
  int errno_;
};

// Returns the mask that this thread had.
sigset_t block_all_signals() noexcept;

// While this lives, no handler of the application's runs on this thread, or on one that it starts. A handler that calls
// exit or fork would wait for the locks that the library holds.
class AllSignalsBlocked {
 public:
  AllSignalsBlocked() noexcept : before_(block_all_signals()) {}
  AllSignalsBlocked(const AllSignalsBlocked&) = delete;
  AllSignalsBlocked& operator=(const AllSignalsBlocked&) = delete;
  ~AllSignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

}  // namespace kstat::tool
