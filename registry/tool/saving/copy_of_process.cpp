#include "tool/saving/copy_of_process.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "tool/say.hpp"

namespace kstat::tool {
namespace {

struct Work {
  void (*function)(void*);
  void* data;
};

int start_copy(void* given) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  static_cast<void>(std::signal(SIGABRT, SIG_DFL));
  static_cast<Work*>(given)->function(static_cast<Work*>(given)->data);
  return 0;
}

}  // namespace

// The copy has a stack of its own, since a handler's may be small.
bool run_in_copy(void (*work)(void*), void* data, std::chrono::milliseconds patience) noexcept {
  constexpr std::size_t stack_bytes = 8U << 20U;
  const AllSignalsBlocked blocked;
  void* const stack =
      mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return false;
  Work given{work, data};
  const pid_t copy = clone(start_copy, static_cast<char*>(stack) + stack_bytes, 0, &given);
  munmap(stack, stack_bytes);
  if (copy < 0) return false;
  const auto limit = std::chrono::steady_clock::now() + patience;
  int status = -1;
  while (waitpid(copy, &status, WNOHANG | __WALL) == 0) {
    if (std::chrono::steady_clock::now() > limit) {
      kill(copy, SIGKILL);
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return status == 0;
}

}  // namespace kstat::tool
