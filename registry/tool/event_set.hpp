// Kokkos's tool interface, declared here since the library is built without Kokkos. It has not changed since 3.4.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kstat::tool {

struct SpaceHandle {
  std::array<char, 64> name;
};
struct ToolSettings {
  bool requires_global_fencing;
};
// These are passed by value, and only passed on.
struct ToolActions {
  std::array<void*, 32> functions;
};
struct TuningValue {
  std::array<std::uint64_t, 10> words;
};
struct TuningGoal {
  std::size_t type;
  int goal;
};

// Each callback is kokkosp_NAME. They are in the order of Kokkos_Profiling_EventSet.
// clang-format off
#define KSTAT_LIFE_CALLBACKS(X) \
  X(init_library, int, std::uint64_t, std::uint32_t, void*) \
  X(finalize_library, void)
#define KSTAT_ARGUMENT_CALLBACKS(X) \
  X(parse_args, int, char**) \
  X(print_help, char*)
#define KSTAT_EVENT_CALLBACKS(X) \
  X(begin_parallel_for, const char*, std::uint32_t, std::uint64_t*) \
  X(end_parallel_for, std::uint64_t) \
  X(begin_parallel_reduce, const char*, std::uint32_t, std::uint64_t*) \
  X(end_parallel_reduce, std::uint64_t) \
  X(begin_parallel_scan, const char*, std::uint32_t, std::uint64_t*) \
  X(end_parallel_scan, std::uint64_t) \
  X(push_profile_region, const char*) \
  X(pop_profile_region, void) \
  X(allocate_data, SpaceHandle, const char*, const void*, std::uint64_t) \
  X(deallocate_data, SpaceHandle, const char*, const void*, std::uint64_t) \
  X(create_profile_section, const char*, std::uint32_t*) \
  X(start_profile_section, std::uint32_t) \
  X(stop_profile_section, std::uint32_t) \
  X(destroy_profile_section, std::uint32_t) \
  X(profile_event, const char*) \
  X(begin_deep_copy, SpaceHandle, const char*, const void*, SpaceHandle, const char*, const void*, std::uint64_t) \
  X(end_deep_copy, void) \
  X(begin_fence, const char*, std::uint32_t, std::uint64_t*) \
  X(end_fence, std::uint64_t) \
  X(dual_view_sync, const char*, const void*, bool) \
  X(dual_view_modify, const char*, const void*, bool) \
  X(declare_metadata, const char*, const char*) \
  X(provide_tool_programming_interface, std::uint32_t, ToolActions) \
  X(request_tool_settings, std::uint32_t, ToolSettings*)
#define KSTAT_TUNING_CALLBACKS(X) \
  X(declare_output_type, const char*, std::size_t, void*) \
  X(declare_input_type, const char*, std::size_t, void*) \
  X(request_values, std::size_t, std::size_t, const void*, std::size_t, void*) \
  X(begin_context, std::size_t) \
  X(end_context, std::size_t, TuningValue) \
  X(declare_optimization_goal, std::size_t, TuningGoal)
#define KSTAT_PROFILING_CALLBACKS(X) KSTAT_LIFE_CALLBACKS(X) KSTAT_ARGUMENT_CALLBACKS(X) KSTAT_EVENT_CALLBACKS(X)

// Those that kstat always has, and those of optional_callbacks.hpp.
#define KSTAT_OWN_CALLBACKS(X) KSTAT_LIFE_CALLBACKS(X) KSTAT_EVENT_CALLBACKS(X)
#define KSTAT_OPTIONAL_CALLBACKS(X) KSTAT_ARGUMENT_CALLBACKS(X) KSTAT_TUNING_CALLBACKS(X)
// clang-format on

struct EventSet {
#define KSTAT_MEMBER(name, ...) void (*name)(__VA_ARGS__);  // NOLINT(bugprone-macro-parentheses)
  KSTAT_PROFILING_CALLBACKS(KSTAT_MEMBER)
  std::array<void*, 9> padding;
  KSTAT_TUNING_CALLBACKS(KSTAT_MEMBER)
  // Not in Kokkos's struct: the callback of PR #6844.
  KSTAT_MEMBER(mark_kernel_static_info, std::uint64_t, const void*)
#undef KSTAT_MEMBER
};

}  // namespace kstat::tool
