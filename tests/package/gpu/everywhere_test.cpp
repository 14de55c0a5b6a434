#include <doctest/doctest.h>

#include "hooking/projects.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Projects, "the CMake argument hooks CUDA as a language, from a path that nvcc would split") {
  const Words nvcc{"-DCMAKE_CUDA_COMPILER=" KSTAT_TOOLCHAINS "/cuda12/bin/nvcc"};
  CHECK(build("cuda", "build", nvcc + Words{hook_argument_in("my tools,2")}) == 3);
}

TEST_CASE_FIXTURE(Projects, "the CMake arguments of --debug give CUDA as a language the flags of its host compiler") {
  const Words nvcc{"-GNinja", "-DCMAKE_CUDA_COMPILER=" KSTAT_TOOLCHAINS "/cuda12/bin/nvcc",
                   "-DCMAKE_CUDA_HOST_COMPILER=clang++", "-DCMAKE_CXX_COMPILER=g++"};
  CHECK(build("cuda", "build", nvcc + debug_arguments()) == 3);
  CHECK(contains(command_of("build", "whole"), " -g -lineinfo -Xcompiler -fstandalone-debug "));
  CHECK(contains(command_of("build", "host"), " -g -femit-class-debug-always "));
  CHECK(build("cuda", "build", {"-DCMAKE_CUDA_FLAGS=-G --Werror all-warnings"}) == 2);
  CHECK_FALSE(contains(command_of("build", "whole"), "-lineinfo"));
}

TEST_CASE_FIXTURE(Projects, "the CMake arguments of --debug give nvcc's flags to the files that a launcher hands it") {
  const Words nvcc{"-GNinja", "-DNVCC=" KSTAT_TOOLCHAINS "/cuda13/bin/nvcc", "-DCMAKE_CXX_COMPILER=g++"};
  CHECK(build("launched", "build", nvcc + debug_arguments()) == 2);
  CHECK(contains(command_of("build", "with_kokkos"), " -g -lineinfo -Xcompiler -femit-class-debug-always "));
  CHECK(contains(command_of("build", "without_kokkos"), " -g -femit-class-debug-always "));
}

}  // namespace
}  // namespace kstat::test
