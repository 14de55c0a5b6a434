// NOLINTBEGIN(concurrency-mt-unsafe): these commands do what careless programs do.
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "script.hpp"

namespace driver {
namespace {

void sleep_ms(std::uint64_t time) { std::this_thread::sleep_for(std::chrono::milliseconds(time)); }

// repeat COUNT { … }
void repeat(const Call& call) {
  for (std::uint64_t i = 0, count = call.number(0); i < count; ++i) run(call.statement.block, i);
}

// threads COUNT { … }: at once, with `#` as the thread's number. Waits for them.
void in_threads(const Call& call) {
  std::vector<std::thread> threads;
  threads.reserve(call.number(0));
  for (std::uint64_t i = 0; i < call.number(0); ++i) threads.emplace_back([&, i] { run(call.statement.block, i); });
  for (std::thread& thread : threads) thread.join();
}

// fork [raw] { … }: the child ends with exit, and the parent waits for it. A raw one runs no fork handlers.
void in_child(const Call& call) {
  const auto child = call.has(0) ? static_cast<pid_t>(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)) : fork();
  if (child == 0) {
    alarm(60);
    call.run_block();
    std::exit(0);
  }
  int status = -1;
  require(waitpid(child, &status, 0) == child && status == 0, "the child's status, " + std::to_string(status));
}

// await FILE: until it exists.
void await(const Call& call) {
  for (int tries = 0; access(call.word(0).c_str(), F_OK) != 0; ++tries) {
    require(tries < 60'000, "waiting for " + call.word(0));
    sleep_ms(2);
  }
}

// refuse locks|links|space: from now on the kernel answers all threads as a file system without those would.
void refuse(const Call& call) {
  const std::map<std::string, std::pair<std::vector<unsigned>, unsigned>> faults{
      {"locks", {{SYS_flock, SYS_fcntl}, ENOLCK}},
#ifdef SYS_link
      {"links", {{SYS_link, SYS_linkat}, EPERM}},
#else
      {"links", {{SYS_linkat}, EPERM}},
#endif
      {"space", {{SYS_pwrite64}, ENOSPC}}};
  const auto& [calls, error] = faults.at(call.word(0));
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const unsigned number : calls) {
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
              syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program) == 0,
          "seccomp");
}

// Makes permissions bind root too.
void drop_privileges(const Call& /*call*/) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  require(syscall(SYS_capset, &header, none.data()) == 0, "capset");
}

// file_limit [BYTES]
void limit_files(const Call& call) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = call.has(0) ? call.number(0) : limit.rlim_max;
  require(setrlimit(RLIMIT_FSIZE, &limit) == 0, "setrlimit");
}

// stderr full|broken { … }: meanwhile a write to stderr waits, or has no reader.
void spoil_stderr(const Call& call) {
  std::array<int, 2> ends{};
  const int before = dup(STDERR_FILENO);
  require(pipe(ends.data()) == 0 && dup2(ends[1], STDERR_FILENO) >= 0, "making a pipe");
  const std::string filling(static_cast<std::size_t>(fcntl(ends[1], F_GETPIPE_SZ)), ' ');
  require(write(ends[1], filling.data(), filling.size()) > 0, "filling a pipe");
  const bool broken = call.word(0) == "broken";
  if (broken) close(ends[0]);
  alarm(120);
  call.run_block();
  dup2(before, STDERR_FILENO);
  if (!broken) close(ends[0]);
}

// reuse_descriptors { … }: closes all but the standard streams, as a daemon does. The files that take their numbers
// must still be open after the block.
void reuse_descriptors(const Call& call) {
  for (int descriptor = 3; descriptor < 32; ++descriptor) dup2(STDIN_FILENO, descriptor);
  call.run_block();
  for (int descriptor = 3; descriptor < 32; ++descriptor) require(close(descriptor) == 0, "closing my own file");
}

// at_exit { … }
void at_exit(const Call& call) {
  static const Statement* later = nullptr;
  later = &call.statement;
  std::atexit([] { run(later->block, 0); });
}

// sigwait SIGNAL: blocks it and waits for it. A thread that had it unblocked would take it, and end the process.
void take_signal(const Call& call) {
  sigset_t set;
  sigemptyset(&set);
  int signal = static_cast<int>(call.number(0));
  sigaddset(&set, signal);
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  kill(getpid(), signal);
  sleep_ms(50);
  sigwait(&set, &signal);
}

}  // namespace

Commands system_commands() {
  return {{"repeat", repeat},
          {"threads", in_threads},
          {"detach", [](const Call& call) { std::thread([call] { call.run_block(); }).detach(); }},
          {"fork", in_child},
          {"exec", [](const Call& call) { require(execlp(call.word(0).c_str(), "child", nullptr) == 0, "exec"); }},
          {"exit", [](const Call& call) { std::exit(static_cast<int>(call.number(0))); }},
          {"exit_on", [](const Call& call) { std::signal(static_cast<int>(call.number(0)), std::exit); }},
          {"pthread_exit", [](const Call&) { pthread_exit(nullptr); }},
          {"at_exit", at_exit},
          {"sigwait", take_signal},
          {"sleep", [](const Call& call) { sleep_ms(call.number(0)); }},
          {"await", await},
          {"touch", [](const Call& call) { close(creat(call.word(0).c_str(), 0666)); }},
          {"remove", [](const Call& call) { require(std::remove(call.word(0).c_str()) == 0, "remove"); }},
          {"chdir", [](const Call& call) { require(chdir(call.word(0).c_str()) == 0, "chdir"); }},
          {"clearenv", [](const Call&) { clearenv(); }},
          {"refuse", refuse},
          {"unprivileged", drop_privileges},
          {"file_limit", limit_files},
          {"stderr", spoil_stderr},
          {"reuse_descriptors", reuse_descriptors}};
}

}  // namespace driver
// NOLINTEND(concurrency-mt-unsafe)
