#include <doctest/doctest.h>

#include "hooking/projects.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Projects, "the CMake argument hooks CUDA as a language, from a path that nvcc would split") {
  const Words nvcc{"-DCMAKE_CUDA_COMPILER=" KSTAT_TOOLCHAINS "/cuda12/bin/nvcc"};
  CHECK(build("cuda", "build", nvcc + Words{hook_argument_in("my tools,2")}) == 3);
}

}  // namespace
}  // namespace kstat::test
