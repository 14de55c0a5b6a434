// Jobs that a tool can easily change. Usage: guest_job CASE
// NOLINTBEGIN(concurrency-mt-unsafe, bugprone-signal-handler, cert-*): these do what real jobs do.
#include <fcntl.h>
#include <kstat/kstat.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <Kokkos_Core.hpp>
#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace {

void launch(const char* label, int count) {
  for (int i = 0; i < count; ++i) Kokkos::parallel_for(label, 1, KOKKOS_LAMBDA(int){});
}

// Most of its time goes to malloc and free, whose small blocks would take no lock.
int wall_limit() {
  Kokkos::initialize();
  launch("first", 3);
  std::signal(SIGALRM, [](int) { std::exit(7); });
  ualarm(10'000, 0);
  for (std::size_t step = 0;; ++step) {
    const std::vector<char*> blocks{new char[2000 + step % 50], new char[9000], new char[3000]};
    for (const char* block : blocks) delete[] block;
    if (step % 64 == 0) launch("pack", 1);
  }
}

volatile std::sig_atomic_t signals = 0;

int exit_in_flush() {
  Kokkos::initialize();
  launch("first", 3);
  std::signal(SIGALRM, [](int) { std::exit(7); });
  ualarm(10'000, 0);
  for (;;) kstat_flush();
}

int fork_in_flush() {
  const Kokkos::ScopeGuard kokkos;
  launch("first", 3);
  std::signal(SIGALRM, [](int) {
    if (fork() == 0) _exit(0);
    wait(nullptr);
    signals = 1;
  });
  ualarm(10'000, 0);
  while (signals == 0) kstat_flush();
  return 7;
}

// Prints how many signals came. A queued signal shows a second delivery, which SIGTERM can hide.
int count_signals() {
  const Kokkos::ScopeGuard kokkos;
  launch("first", 3);
  for (const int signal : {SIGTERM, SIGUSR1, SIGRTMIN + 1}) std::signal(signal, [](int) { signals = signals + 1; });
  std::ofstream("ready." + std::to_string(getpid())).close();
  while (signals == 0) usleep(100);
  for (int i = 0; i < 80; ++i) usleep(10'000);
  std::printf("%d\n", signals);
  return 0;
}

// As a pool's workers do.
int workers() {
  const Kokkos::ScopeGuard kokkos;
  launch("parent", 5);
  for (int worker = 0; worker < 4; ++worker) {
    const pid_t child = fork();
    if (child == 0) {
      if (worker != 0) launch("work", 25);
      _exit(0);
    }
    waitpid(child, nullptr, 0);
    std::fprintf(stderr, "%s %d\n", worker != 0 ? "worker" : "idle", child);
  }
  return 0;
}

int quit() {
  Kokkos::initialize();
  launch("work", 25);
  _exit(0);
}

// As a crash reporter does, on a small stack of its own.
int crash() {
  Kokkos::initialize();
  launch("first", 3);
  static std::array<char, 16384> room;
  const stack_t stack{room.data(), 0, room.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = [](int) { std::exit(7); };
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  sigaction(SIGSEGV, &action, nullptr);
  reinterpret_cast<void (*)()>(std::uintptr_t{0x1234})();  // NOLINT(performance-no-int-to-ptr)
  return 0;
}

int small_stack() {
  const Kokkos::ScopeGuard kokkos;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
  pthread_t thread{};
  const auto work = [](void*) -> void* { return launch("first", 3), nullptr; };
  return pthread_create(&thread, &attributes, work, nullptr) == 0 ? pthread_join(thread, nullptr) : 1;
}

// Where stderr is closed, the file gets its number.
template <class Open>
int write_results(bool opens_first, Open open_file) {
  int file = opens_first ? open_file() : -1;
  {
    const Kokkos::ScopeGuard kokkos;
    if (!opens_first) file = open_file();
    launch("first", 3);
  }
  return write(file, "42\n", 3) == 3 ? 0 : 1;
}
int by_stream() { return fileno(std::fopen("results", "w")); }
int by_descriptor() { return creat("results", 0666); }

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, int (*)()> cases{{"wall_limit", wall_limit},
                                               {"exit_in_flush", exit_in_flush},
                                               {"fork_in_flush", fork_in_flush},
                                               {"count_signals", count_signals},
                                               {"workers", workers},
                                               {"quit", quit},
                                               {"crash", crash},
                                               {"small_stack", small_stack},
                                               {"early_stream", [] { return write_results(true, by_stream); }},
                                               {"early_descriptor", [] { return write_results(true, by_descriptor); }},
                                               {"late_descriptor", [] { return write_results(false, by_descriptor); }}};
  const auto found = argc == 2 ? cases.find(argv[1]) : cases.end();
  return found != cases.end() ? found->second() : 2;
}
// NOLINTEND(concurrency-mt-unsafe, bugprone-signal-handler, cert-*)
