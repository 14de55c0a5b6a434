// Runs the user's command lines for a command that has to tidy up if it is interrupted.
#pragma once

#include <functional>
#include <string>

namespace kstat {

// Thrown after a signal that asks this process to end.
struct Interrupted {
  int signal;
};

// While one lives, such a signal goes to the running command and all its children, and does not end this process.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  enum class Output : bool { to_stderr, dropped };

  // `option` names the command in an Error, which is thrown unless it succeeds. `prepare` runs in the child.
  void run(const std::string& option, const std::string& command, Output output,
           const std::function<void()>& prepare = {}) const;

  // Throws Interrupted if a signal has come.
  void check() const;
};

}  // namespace kstat
