#include "tune/shell.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "frontend/command.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

volatile std::sig_atomic_t received = 0;
volatile std::sig_atomic_t running_group = 0;
std::array<struct sigaction, ending_signals.size()> inherited{};

// A second signal means that the command does not listen.
void pass_to_command(int signal) {
  if (running_group != 0) kill(-running_group, received == 0 ? signal : SIGKILL);
  received = signal;
}

void restore_signals() {
  for (std::size_t i = 0; i < ending_signals.size(); ++i) sigaction(ending_signals.at(i), &inherited.at(i), nullptr);
}

// A group of its own lets one signal reach every compiler below the shell. Such a group cannot read the terminal.
[[noreturn]] void become(const std::string& command, Shell::Output output, const std::function<void()>& prepare) {
  restore_signals();
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  dup2(output == Shell::Output::dropped ? nothing : STDERR_FILENO, STDOUT_FILENO);
  try {
    if (prepare) prepare();
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    throw_system_error("cannot start /bin/sh", errno);
  } catch (const std::exception& error) {
    notify(error.what());
  }
  _exit(126);
}

}  // namespace

Shell::Shell() {
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  struct sigaction action {};
  action.sa_handler = pass_to_command;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < ending_signals.size(); ++i) {
    sigaction(ending_signals.at(i), nullptr, &inherited.at(i));
    // As under nohup.
    if (inherited.at(i).sa_handler != SIG_IGN) sigaction(ending_signals.at(i), &action, nullptr);
  }
}

Shell::~Shell() { restore_signals(); }

void Shell::run(const std::string& option, const std::string& command, Output output,
                const std::function<void()>& prepare) const {
  check();
  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start " + option, errno);
  if (child == 0) become(command, output, prepare);
  setpgid(child, child);
  running_group = child;
  if (received != 0) kill(-child, received);
  int status = 0;
  waitpid(child, &status, 0);
  running_group = 0;
  check();
  if (WIFSIGNALED(status)) throw Error(fmt::format("{} {}: ended by signal {}", option, command, WTERMSIG(status)));
  if (status != 0) throw Error(fmt::format("{} {}: failed with status {}", option, command, WEXITSTATUS(status)));
}

void Shell::check() const {  // NOLINT(readability-convert-member-functions-to-static): it needs the handlers.
  if (received != 0) throw Interrupted{received};
}

}  // namespace kstat
