// Real compilers and a real Kokkos: the one that CMake found, or the one that scripts/test-toolchains names.
#pragma once

#include "harness/process.hpp"

namespace kstat::test {

// For TEST_CASE_TEMPLATE.
struct Gcc {
  static constexpr const char* command = "g++";
};
struct Clang {
  static constexpr const char* command = "clang++";
};

// Whether KSTAT_TEST_WHOLE asks for every combination of compiler, Kokkos and flags. The scripts then also run the
// cases whose names start with "whole: ".
bool is_whole();

// The flag that adds the hook.
Words hook_flags();

// What `kstat flags --debug` prints for a compiler's command: the hook, and the flags for debug info.
Words debug_flags_for(const Words& compiler);

Words kokkos_flags();
Words kokkos_libraries();

// The command that compiles against Kokkos, and links with it unless `arguments` has -c.
Words with_kokkos(const std::string& compiler, const Words& arguments);

// The command that compiles for "host-4.5", "cuda-5.2", "hip-4.5" and so on. Only the `gpu` tests may use it.
Words with_toolchain(const std::string& name, const Words& arguments);

}  // namespace kstat::test
