// The least that a Kokkos tool can do and still time a kernel: it reads the cycle counter twice, and asks for no
// fences.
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

}  // namespace

extern "C" {
void kokkosp_request_tool_settings(std::uint32_t /*count*/, bool* fence) { *fence = false; }
void kokkosp_begin_parallel_for(const char* /*label*/, std::uint32_t /*device*/, std::uint64_t* id) { *id = now(); }
void kokkosp_end_parallel_for(std::uint64_t id) { last_time = now() - id; }
}
