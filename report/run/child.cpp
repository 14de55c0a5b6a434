#include "run/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <deque>

#include "run/witness.hpp"
#include "support/error.hpp"
#include "support/file.hpp"

namespace kstat {
namespace {

// A scheduler may warn a job with any signal. Those of job control go to the whole group, and must stop this process
// too.
sigset_t watched_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGWINCH}) sigdelset(&signals, signal);
  return signals;
}

// A signal to this process's group does not reach a child that has left it.
bool child_has_it(pid_t child, const Arrival& arrival, Witness& witness) {
  return (witness.also_got(arrival) && getpgid(child) == getpgrp()) || arrival.sender == child;
}

Outcome wait_for(pid_t child, const sigset_t& signals, Witness& witness) {
  using Clock = std::chrono::steady_clock;
  for (std::deque<Arrival> held;;) {
    const std::chrono::nanoseconds left =
        held.empty() ? Witness::delay : held.front().time + Witness::delay - Clock::now();
    if (left.count() <= 0) {
      if (!child_has_it(child, held.front(), witness)) kill(child, held.front().signal);
      held.pop_front();
      continue;
    }
    const timespec wait{0, left.count()};
    siginfo_t info{};
    if (sigtimedwait(&signals, &info, held.empty() ? nullptr : &wait) < 0) continue;
    if (info.si_signo != SIGCHLD) {
      held.push_back({info.si_signo, info.si_pid, Clock::now()});
      continue;
    }
    int status = 0;
    if (waitpid(child, &status, WNOHANG) != child) continue;
    return {0, WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0};
  }
}

}  // namespace

// execvp, unlike posix_spawnp, also runs a script that has no `#!` line, as a shell does.
Outcome run_child(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  // With SIGCHLD ignored, the child's status would be thrown away.
  const auto inherited_handler = std::signal(SIGCHLD, SIG_DFL);
  const sigset_t signals = watched_signals();
  sigset_t inherited_mask;
  pthread_sigmask(SIG_BLOCK, &signals, &inherited_mask);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot start " + words.front(), errno);
  const File failure_in(ends[0]);
  File failure_out(ends[1]);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start " + words.front(), errno);
  if (child == 0) {
    // SIGKILL cannot be passed on, and whoever sends it means the command.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(126);
    static_cast<void>(std::signal(SIGCHLD, inherited_handler));
    pthread_sigmask(SIG_SETMASK, &inherited_mask, nullptr);
    execvp(arguments.front(), arguments.data());
    const int cause = errno;
    [[maybe_unused]] const ssize_t written = write(failure_out.descriptor(), &cause, sizeof(cause));
    _exit(cause == ENOENT ? 127 : 126);
  }
  failure_out = File();
  Witness witness(words);
  int cause = 0;
  [[maybe_unused]] const ssize_t received = read(failure_in.descriptor(), &cause, sizeof(cause));
  Outcome outcome = wait_for(child, signals, witness);
  outcome.start_error = cause;
  return outcome;
}

int pass_on(const Outcome& outcome) {
  if (outcome.signal == 0) return outcome.exit_status;
  // A core of this process could replace the child's.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  static_cast<void>(std::signal(outcome.signal, SIG_DFL));
  sigset_t signal;
  sigemptyset(&signal);
  sigaddset(&signal, outcome.signal);
  pthread_sigmask(SIG_UNBLOCK, &signal, nullptr);
  static_cast<void>(std::raise(outcome.signal));
  return 128 + outcome.signal;
}

}  // namespace kstat
