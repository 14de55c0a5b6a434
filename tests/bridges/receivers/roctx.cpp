// For LD_PRELOAD. As a profiler does, it loads the ROCTx that ROCTX_LIBRARY names, and registers a tracer with it.
#include <dlfcn.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "log.hpp"

namespace {

struct Call {
  const char* message;
  std::uint64_t id;
};

enum Operation : std::uint32_t { mark, push, pop, start, stop };

// The library numbers ranges from one.
int trace(int /*domain*/, std::uint32_t operation, void* data) {
  static std::vector<std::string> ranges;
  const Call& call = *static_cast<Call*>(data);
  if (operation == mark) heard(std::string("mark ") + call.message);
  if (operation == push) heard(std::string("push ") + call.message);
  if (operation == pop) heard("pop");
  if (operation == start) heard("start " + ranges.emplace_back(call.message));
  if (operation == stop) heard("stop " + ranges.at(call.id - 1));
  return 0;
}

__attribute__((constructor)) void attach() {
  void* const library = dlopen(std::getenv("ROCTX_LIBRARY"), RTLD_NOW | RTLD_LOCAL);  // NOLINT(concurrency-mt-unsafe)
  reinterpret_cast<void (*)(decltype(&trace))>(dlsym(library, "roctxRegisterTracerCallback"))(trace);
}

}  // namespace
