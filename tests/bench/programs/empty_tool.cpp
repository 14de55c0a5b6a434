// A Kokkos tool whose callbacks for fences, copies and allocations do nothing.
#include <array>
#include <cstdint>

namespace {

struct Space {
  std::array<char, 64> name;
};

}  // namespace

extern "C" {
void kokkosp_request_tool_settings(std::uint32_t /*count*/, bool* fence) { *fence = false; }
void kokkosp_begin_fence(const char* /*name*/, std::uint32_t /*device*/, std::uint64_t* /*id*/) {}
void kokkosp_end_fence(std::uint64_t /*id*/) {}
void kokkosp_begin_deep_copy(Space /*space*/, const char* /*label*/, const void* /*data*/, Space /*source_space*/,
                             const char* /*source_label*/, const void* /*source*/, std::uint64_t /*bytes*/) {}
void kokkosp_end_deep_copy() {}
void kokkosp_allocate_data(Space /*space*/, const char* /*label*/, const void* /*data*/, std::uint64_t /*bytes*/) {}
void kokkosp_deallocate_data(Space /*space*/, const char* /*label*/, const void* /*data*/, std::uint64_t /*bytes*/) {}
}
