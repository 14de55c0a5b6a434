// Lint's rules. docs/lint.md lists each.
#pragma once

#include "lint/suspects.hpp"

namespace kstat {

template <class Subject>
struct LintRule {
  std::string_view name;
  std::string_view title;
  bool (*test)(const Subject&);
  bool (*is_certain)(const Subject&) = nullptr;  // Only then is its finding an error.
  std::string (*message)(const Subject&);
  std::string_view remedy;
  SourceLine (*source)(const Subject&) = nullptr;  // Null where the kernel's own line has to do.
};

const std::vector<LintRule<Suspect>>& member_rules();

// For kernels that have a site.
const std::vector<LintRule<KernelRow>>& kernel_rules();

// Each of these has a file of its own that finds its faults.
struct FaultRule {
  std::string_view name;
  std::string_view title;
  std::string_view remedy;
};
inline constexpr FaultRule cannot_launch_rule{
    .name = "cannot-launch",
    .title = "A kernel will not launch",
    .remedy =
        "Ask for no more than that. LaunchBounds<N> makes the compiler fit the registers to N threads, and "
        "level 1 has room for large scratch."};
inline constexpr FaultRule view_on_host_rule{
    .name = "device-view-on-host",
    .title = "Host code indexes a View in GPU memory",
    .remedy =
        "Index a copy from Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view), or do the work in a "
        "kernel on the GPU."};
inline constexpr FaultRule dropped_code_rule{
    .name = "dropped-code",
    .title = "The compiler dropped a kernel's code",
    .remedy = "Mark each function that a kernel calls with KOKKOS_FUNCTION, and allocate Views before the launch."};

// A gap of lint's, and the rules whose findings it may hide, or leave as mere warnings.
struct BlindSpot {
  const GapKind* gap;
  bool (*hides)(std::string_view rule);
};
const std::vector<BlindSpot>& blind_spots();

// Those of all, in the order in which findings are listed.
std::vector<std::string_view> lint_rule_names();

}  // namespace kstat
