#include "run/witness.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <deque>
#include <fstream>
#include <iterator>

namespace kstat {
namespace {

// So that pkill, by name or by command line, takes the witness for kstat in no case, and for the command where it can.
void rename_self(const std::vector<std::string>& command) {
  constexpr std::string_view name = "witness";
  prctl(PR_SET_NAME, name.data());
  std::ifstream file("/proc/self/cmdline");
  auto own_bytes = std::distance(std::istreambuf_iterator<char>(file), {}) - 1;
  for (const std::string& word : command) own_bytes -= static_cast<std::ptrdiff_t>(word.size()) + 1;
  if (own_bytes < static_cast<std::ptrdiff_t>(name.size())) return;
  std::fill_n(program_invocation_name, own_bytes, ' ');
  name.copy(program_invocation_name, name.size());
}

struct Heard : Arrival {
  bool is_used = false;
};

// Each answers one question. But signals that are not queued merge until they are read, so one may answer several.
bool take(std::deque<Heard>& heard, const Arrival& asked) {
  while (!heard.empty() && heard.front().time < asked.time - Witness::delay) heard.pop_front();
  bool has_merged = false;
  for (Heard& one : heard) {
    if (one.signal != asked.signal || one.sender != asked.sender) continue;
    if (!std::exchange(one.is_used, true)) return true;
    has_merged = has_merged || (one.signal < SIGRTMIN && one.time >= asked.time);
  }
  return has_merged;
}

[[noreturn]] void serve(const File& socket, const sigset_t& all) {
  const File signals(signalfd(-1, &all, SFD_NONBLOCK));
  std::array<pollfd, 2> sources{{{socket.descriptor(), POLLIN, 0}, {signals.descriptor(), POLLIN, 0}}};
  for (std::deque<Heard> heard; poll(sources.data(), sources.size(), -1) >= 0 || errno == EINTR;) {
    for (signalfd_siginfo info{}; read(signals.descriptor(), &info, sizeof(info)) > 0;) {
      heard.push_back(
          {{static_cast<int>(info.ssi_signo), static_cast<pid_t>(info.ssi_pid), std::chrono::steady_clock::now()}});
    }
    if (sources[0].revents == 0) continue;
    Arrival asked{};
    if (recv(socket.descriptor(), &asked, sizeof(asked), 0) <= 0) break;
    const bool answer = take(heard, asked);
    send(socket.descriptor(), &answer, sizeof(answer), MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

// It ends when its socket closes, however this process does.
Witness::Witness(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  socket_ = File(ends[0]);
  const File theirs(ends[1]);
  pid_ = fork();
  if (pid_ != 0) return;
  socket_ = File();
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  rename_self(command);
  serve(theirs, all);
}

Witness::~Witness() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Witness::also_got(const Arrival& arrival) {
  pollfd answered{socket_.descriptor(), POLLIN, 0};
  bool answer = false;
  if (send(socket_.descriptor(), &arrival, sizeof(arrival), MSG_NOSIGNAL) < 0 || poll(&answered, 1, 5000) <= 0 ||
      recv(socket_.descriptor(), &answer, sizeof(answer), 0) <= 0) {
    socket_ = File();  // Without it, every signal is passed on.
  }
  return answer;
}

}  // namespace kstat
