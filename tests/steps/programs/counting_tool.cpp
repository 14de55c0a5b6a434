// A Kokkos tool that shares nothing with kstat. It writes one line to events.log for each event: the number of the
// entry of the region "step" that it is in or 0, its kind, its bytes and its name.
#include <array>
#include <cstdint>
#include <fstream>
#include <string>

namespace {

struct Space {
  std::array<char, 64> name;
};

std::ofstream file("events.log");
int entries = 0;
int depth = 0;  // Of the regions inside a step, and the step.

void write(const char* kind, std::uint64_t bytes, const std::string& name) {
  file << (depth != 0 ? entries : 0) << '\t' << kind << '\t' << bytes << '\t' << name << '\n';
}

}  // namespace

extern "C" {
void kokkosp_init_library(int /*sequence*/, std::uint64_t /*version*/, std::uint32_t /*count*/, void* /*devices*/) {}
void kokkosp_request_tool_settings(std::uint32_t /*count*/, bool* fence) { *fence = false; }
void kokkosp_finalize_library() { file.close(); }
void kokkosp_push_profile_region(const char* name) {
  const bool is_step = depth == 0 && std::string(name) == "step";
  depth += is_step || depth != 0 ? 1 : 0;
  entries += is_step ? 1 : 0;
  if (is_step) write("entry", 0, name);
}
void kokkosp_pop_profile_region() { depth -= depth != 0 ? 1 : 0; }
void kokkosp_begin_parallel_for(const char* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  write("launch", 0, label);
}
void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  write("launch", 0, label);
}
void kokkosp_begin_parallel_scan(const char* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  write("launch", 0, label);
}
void kokkosp_end_parallel_for(std::uint64_t /*id*/) {}
void kokkosp_begin_fence(const char* name, std::uint32_t /*device*/, std::uint64_t* /*id*/) { write("fence", 0, name); }
void kokkosp_end_fence(std::uint64_t /*id*/) {}
void kokkosp_begin_deep_copy(Space /*space*/, const char* to, const void* /*data*/, Space /*source_space*/,
                             const char* from, const void* /*source*/, std::uint64_t bytes) {
  write("copy", bytes, from + std::string(" → ") + to);
}
void kokkosp_end_deep_copy() {}
void kokkosp_allocate_data(Space /*space*/, const char* label, const void* /*data*/, std::uint64_t bytes) {
  write("allocation", bytes, label);
}
}
