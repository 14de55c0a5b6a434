#include <doctest/doctest.h>

#include <filesystem>

#include "../frozen.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "the tuning header of 0.3.0 moves its kernels, and check knows whom its rules are for") {
  std::filesystem::copy(kept("heat.cpp.txt", 3), "heat.cpp");
  std::filesystem::copy(kept("tuning.hpp", 3), "tuning.hpp");
  const Words flags = split(lines_of(must(kstat({"flags", "--tuning", "tuning.hpp"})).out).at(0), ' ');
  must(with_toolchain("cuda-4.5", flags + Words{"-c", "heat.cpp"}));

  // Kokkos names each device function for its mechanism.
  const std::string symbols = must({"nm", "--demangle", "heat.o"}).out;
  const auto launches = [&](const std::string& memory, const std::string& functor) {
    return contains(symbols, "cuda_parallel_launch_" + memory + "_memory<Kokkos::Impl::ParallelFor<" + functor);
  };
  CHECK(launches("local", "Stencil"));
  CHECK_FALSE(launches("constant", "Stencil"));
  CHECK(launches("global", "__nv_hdl_wrapper_t"));
  CHECK(launches("local", "Rows"));
  CHECK(run(kstat({"check", "heat.o"})).status == 0);
}

}  // namespace
}  // namespace kstat::test
