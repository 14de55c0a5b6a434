// How the library speaks, and how it keeps from disturbing its host while it does I/O.
#pragma once

#include <csignal>
#include <string>
#include <string_view>

namespace kstat::tool {

// One line on stderr.
void say(std::string_view message, std::string_view more = {}) noexcept;

// The same, as a Notify.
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

// A new thread inherits its parent's mask, and so has no moment in which it could take the application's signals.
class AllSignalsBlocked {
 public:
  AllSignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  AllSignalsBlocked(const AllSignalsBlocked&) = delete;
  AllSignalsBlocked& operator=(const AllSignalsBlocked&) = delete;
  ~AllSignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace kstat::tool
