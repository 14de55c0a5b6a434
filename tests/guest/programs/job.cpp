// Jobs that a tool can easily change. Usage: guest_job CASE
// NOLINTBEGIN(concurrency-mt-unsafe, bugprone-signal-handler, cert-*): these do what real jobs do.
#include <fcntl.h>
#include <kstat/kstat.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <Kokkos_Core.hpp>
#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <thread>

namespace {

void launch(const char* label, int count) {
  for (int i = 0; i < count; ++i) Kokkos::parallel_for(label, 1, KOKKOS_LAMBDA(int){});
}

// The file `ran` counts the kernels that have run, whatever becomes of the process.
volatile std::uint64_t* ran = nullptr;

void start_counting() {
  const int file = open("ran", O_RDWR | O_CREAT, 0666);
  if (ftruncate(file, sizeof(*ran)) != 0) std::abort();
  ran = static_cast<std::uint64_t*>(mmap(nullptr, sizeof(*ran), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
}

void launch_counted() {
  Kokkos::parallel_for(
      "pack", 1, KOKKOS_LAMBDA(int) { *ran = *ran + 1; });
}

// Most of its time goes to malloc and free, whose small blocks would take no lock.
void allocate_and_launch() {
  for (std::size_t step = 0; step < 64; ++step) {
    const std::array<char*, 3> blocks{new char[2000 + step], new char[9000], new char[3000]};
    for (const char* block : blocks) delete[] block;
  }
  launch_counted();
}

void exit_with_7(int /*signal*/) { std::exit(7); }

void fork_and_exit(int /*signal*/) {
  if (fork() == 0) _exit(0);
  std::exit(wait(nullptr) > 0 && wait(nullptr) < 0 ? 7 : 1);
}

int until_wall_limit(void (*handler)(int), void (*step)()) {
  Kokkos::initialize();
  launch("first", 3);
  step();
  std::signal(SIGALRM, handler);
  ualarm(2'000, 0);
  for (;;) step();
}

template <void (*Handler)(int)>
int wall_limit() {
  start_counting();
  return until_wall_limit(Handler, allocate_and_launch);
}

// With a thread of its own it may hang in exit, even alone. One arena makes every thread wait for the same lock.
int wall_limit_with_thread() {
  mallopt(M_ARENA_MAX, 1);
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarm, nullptr);
  std::thread([] { pause(); }).detach();
  pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);
  return wall_limit<exit_with_7>();
}

// Most of its time goes to the tool's callbacks, and so does some of the time of its exit.
int wall_limit_in_tool() {
  static const auto step = [] {
    std::uint32_t section = 0;
    Kokkos::Tools::createProfileSection("timer", &section);
    Kokkos::Tools::startSection(section);
    Kokkos::Tools::pushRegion("step");
    launch_counted();
    Kokkos::Tools::popRegion();
    Kokkos::Tools::destroyProfileSection(section);
  };
  start_counting();
  std::atexit([] {
    std::uint32_t section = 0;
    Kokkos::Tools::createProfileSection("last", &section);
    Kokkos::Tools::pushRegion("last");
  });
  return until_wall_limit(exit_with_7, step);
}

// Most of its time goes to the begin and the end of a launch.
int wall_limit_in_launch() {
  start_counting();
  return until_wall_limit(exit_with_7, [] {
    std::uint64_t id = 0;
    static const std::string label = "pack";
    Kokkos::Tools::beginParallelFor(label, 0, &id);
    *ran = *ran + 1;
    Kokkos::Tools::endParallelFor(id);
  });
}

// One kernel that never ends, and makes no system call.
int long_kernel() {
  Kokkos::initialize();
  launch("first", 3);
  start_counting();
  Kokkos::parallel_for(
      "long", 1, KOKKOS_LAMBDA(int) {
        for (;;) *ran = 1;
      });
  return 0;
}

// It launches until it is killed. Once there is a file `thread`, it starts one.
int endless() {
  Kokkos::initialize();
  for (bool has_thread = false;; usleep(1000)) {
    launch("work", 1);
    if (has_thread || access("thread", F_OK) != 0) continue;
    std::thread([] { pause(); }).detach();
    has_thread = true;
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

// It has written all that it will before Kokkos starts.
int early_data() {
  if (pwrite(by_descriptor(), "42\n", 3, 0) != 3) return 1;
  const Kokkos::ScopeGuard kokkos;
  launch("first", 3);
  return 0;
}

// The file is still empty when the worker ends.
int early_worker() {
  const int file = by_descriptor();
  if (fork() == 0) {
    Kokkos::initialize();
    launch("first", 3);
    Kokkos::finalize();
    std::exit(0);
  }
  wait(nullptr);
  return write(file, "42\n", 3) == 3 ? 0 : 1;
}

// It leaves its file empty.
int closes_stderr() {
  const Kokkos::ScopeGuard kokkos;
  close(STDERR_FILENO);
  by_descriptor();
  launch("first", 3);
  return 0;
}

int prints() {
  const Kokkos::ScopeGuard kokkos;
  launch("first", 3);
  std::fputs("the program's line\n", stderr);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, int (*)()> cases{{"wall_limit", wall_limit<exit_with_7>},
                                               {"wall_limit_fork", wall_limit<fork_and_exit>},
                                               {"wall_limit_with_thread", wall_limit_with_thread},
                                               {"wall_limit_in_tool", wall_limit_in_tool},
                                               {"wall_limit_in_launch", wall_limit_in_launch},
                                               {"long_kernel", long_kernel},
                                               {"endless", endless},
                                               {"early_data", early_data},
                                               {"early_worker", early_worker},
                                               {"closes_stderr", closes_stderr},
                                               {"prints", prints},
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
