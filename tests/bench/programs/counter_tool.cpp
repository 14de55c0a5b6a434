// The least that a Kokkos tool can do and still time a kernel: it reads the cycle counter twice, and asks for no
// fences. With DOUBLED it reads the counter four times, which is the least that two such tools can do.
#include <chrono>
#include <cstdint>

namespace {

std::uint64_t now() {
#ifdef __x86_64__
  return __builtin_ia32_rdtsc();
#else
  return static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
#endif
}

volatile std::uint64_t last_time;

void read_for_second_tool() {
#ifdef DOUBLED
  last_time = now();
#endif
}

}  // namespace

extern "C" {
void kokkosp_request_tool_settings(std::uint32_t /*count*/, bool* fence) { *fence = false; }
void kokkosp_begin_parallel_for(const char* /*label*/, std::uint32_t /*device*/, std::uint64_t* id) {
  *id = now();
  read_for_second_tool();
}
void kokkosp_end_parallel_for(std::uint64_t id) {
  read_for_second_tool();
  last_time = now() - id;
}
}
