#include <doctest/doctest.h>

#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

std::vector<Row> records_of(const std::string& toolchain, const std::string& source, const Words& flags) {
  must(with_toolchain(toolchain, hook_flags() + flags + Words{"-c", source_path(source), "-o", "app.o"}));
  return parse_csv(must(kstat({"scan", "app.o", "--format", "csv"})).out);
}

TEST_CASE("the simulation compiles with relocatable device code, and each kernel is exact") {
  const Scratch scratch;
  const std::vector<Row> rows = records_of("cuda-4.5", "examples/simulation/hydro.cpp",
                                           {"-rdc=true", "-DKOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE",
                                            "-DDESUL_ATOMICS_ENABLE_CUDA_SEPARABLE_COMPILATION"});
  CHECK(rows_with(rows, "is_lambda", "true").size() >= 5);
  CHECK(rows_with(rows, "evidence", "exact").size() == rows.size());
  const std::vector<Row> constant = rows_with(rows, "mechanism", "constant");
  REQUIRE(constant.size() == 1);
  CHECK(contains(constant[0].at("name"), "compute_fluxes"));
}

TEST_CASE("the sweep compiles for CUDA and HIP, and reaches both sides of each threshold") {
  const Scratch scratch;
  for (const char* toolchain : {"cuda-4.5", "hip-5.2"}) {
    std::set<std::string> points;
    for (const Row& row : records_of(toolchain, "examples/launch_sweep/main.cpp", {})) {
      points.insert(row.at("mechanism") + ' ' + row.at("closure_size"));
    }
    for (const char* point :
         {"argument 504", "constant 512", "argument 4088", "global 4096", "constant 32760", "global 32768"}) {
      CHECK_MESSAGE(points.count(point) == 1, toolchain, ": ", point);
    }
  }
}

}  // namespace
}  // namespace kstat::test
