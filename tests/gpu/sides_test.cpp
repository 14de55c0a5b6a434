// Lint's device-view-on-host and dropped-code.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"
#include "verdicts.hpp"

namespace kstat::test {
namespace {

const std::string sides = source_path("tests/gpu/programs/sides.cpp");
const std::string bounds_checks = "-DKOKKOS_ENABLE_DEBUG_BOUNDS_CHECK";

void check_sides(const std::string& toolchain, const Words& flags) {
  INFO(toolchain, ' ', flags);
  must(with_toolchain(toolchain, hook_flags() + debug_flags(toolchain) + flags + Words{"-c", sides}));
  Words expected = verdicts_in(sides, toolchain);
  // Bounds checks leave code in the last two kernels, so the program leaves those out.
  const auto is_left_out = [&](const std::string& verdict) {
    return std::stoul(verdict) + 4 > lines_of(read_file(sides)).size();
  };
  if (flags.back() == bounds_checks)
    expected.erase(std::remove_if(expected.begin(), expected.end(), is_left_out), expected.end());
  CHECK(verdicts_of({"sides.o"}) == expected);
}

TEST_CASE_FIXTURE(Scratch,
                  "host code that indexes a device View and kernels that call the host are found, with lines") {
  check_sides("cuda-4.5", {"-O2"});
  check_sides("cuda-5.2", {"-O3", bounds_checks});
  check_sides("hip-5.2", {"-O2"});
  check_sides("cuda-5.2", {"-O0"});
  const std::vector<Row> rows = findings({"sides.o"});
  CHECK(contains(rows_with(rows, "name", "through_two").at(0).at("message"), "in CudaSpace through slope."));
  CHECK(contains(rows_with(rows, "name", "adds::lambda#1").at(0).at("message"), "It calls Gas::pressure"));
  CHECK(contains(rows_with(rows, "name", "allocates::lambda#1").at(0).at("message"), "It allocates a View"));
  CHECK(rows_with(rows, "name", "marked_lambda").size() == 1);

  must({"ar", "rc", "sides.a", "sides.o"});
  CHECK(rows_with(findings({"sides.a"}), "name", "direct").at(0).at("line") == "35");
  CHECK(verdicts_of({"sides.a"}) == verdicts_of({"sides.o"}));
  CHECK(severity_of_gap({"lint", "sides.a"}, "no-debug-info") == severity_of_gap({"lint", "sides.o"}, "no-debug-info"));
  must(kstat({"scan", "sides.o", "-o", "sides.db"}));
  CHECK(verdicts_of({"sides.db"}) == verdicts_of({"sides.o"}));
  CHECK(findings({"sides.o", "--baseline", "sides.db"}).empty());
  write_file("known.csv", "label,rule\nMesh*,device-view-on-host\n");
  CHECK(findings({"sides.o", "--exceptions", "known.csv"}).size() + 1 == rows.size());
  CHECK(contains(run(kstat({"lint", "sides.o", "--format", "github"})).out, "sides.cpp,line=35,"));
}

TEST_CASE_FIXTURE(Scratch, "whole: the same holds for each Kokkos and level of optimisation, with bounds checks too") {
  for (const char* toolchain : {"cuda-4.5", "cuda-5.2", "hip-4.5", "hip-5.2"}) {
    for (const char* level : {"-O0", "-O2", "-O3"}) {
      if (contains(toolchain, "hip") && contains(level, "0")) continue;  // Its device code takes minutes to read.
      check_sides(toolchain, {level});
      check_sides(toolchain, {level, bounds_checks});
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "without the source nothing is taken for host code, and the remedies work") {
  const std::string faulty = R"(#include <Kokkos_Core.hpp>
using Cells = Kokkos::View<double*>;
struct Gas { double gamma; double pressure(double e) const { return gamma * e; } };
template <class G> KOKKOS_FUNCTION double push(const G& gas) { return gas.pressure(2); }
void sets(Cells c, Gas gas) { Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { c(i) = push(gas); }); }
double peek(Cells c) { return c(0); }
)";
  const auto build = [](const std::string& source) {
    write_file("app.cpp", source);
    must(with_toolchain("cuda-4.5", hook_flags() + Words{"-w", "-g", "-O2", "-c", "app.cpp"}));
  };
  build(faulty);
  CHECK(verdicts_of({"app.o"}) == Words{"5 error dropped-code", "6 error device-view-on-host"});
  std::filesystem::remove("app.cpp");
  CHECK(verdicts_of({"app.o"}) == Words{"6 warning device-view-on-host"});
  CHECK(severity_of_gap({"lint", "app.o"}, "empty-code") == "note");
  CHECK(severity_of_gap({"lint", "app.o"}, "unread-host-code") == "");
  must({"strip", "--strip-debug", "app.o"});
  CHECK(rows_with(findings({"app.o"}), "name", "peek").at(0).at("severity") == "warning");
  CHECK(severity_of_gap({"lint", "app.o"}, "unread-host-code") == "note");

  std::string mended = faulty;
  mended.insert(mended.find("double pressure"), "KOKKOS_FUNCTION ");
  mended.replace(mended.find("c(0)"), 1, "Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), c)");
  build(mended);
  CHECK(findings({"app.o"}).empty());
}

TEST_CASE_FIXTURE(Scratch, "hipcc refuses a kernel that calls the host or allocates a View") {
  const Result result = run(with_toolchain("hip-5.2", {"-w", "-DFOR_ANY_COMPILER", "-c", sides}));
  CHECK(contains(result.err, "reference to __host__ function 'pressure'"));
  CHECK(contains(result.err, "reference to __host__ function 'View"));
}

}  // namespace
}  // namespace kstat::test
