#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE("a host compiler takes the hook in a GPU build's file that does not use Kokkos") {
  const Scratch scratch;
  write_file("plain.cpp", "#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_VERSION)\n#error leaked\n#endif\n");
  const std::string headers = must({"bash", "-c", "source \"$0\"; printf %s \"$toolchains/headers/cuda-5.2\"",
                                    source_path("scripts/lib/toolchains.sh")})
                                  .out;
  const Result result = must(Words{"g++", "-std=c++20", "-E", "-isystem", headers, "plain.cpp"} + hook_flags());
  CHECK(contains(result.out, "kokkos_backend = KSTAT_BACKEND_CUDA"));
}

}  // namespace
}  // namespace kstat::test
