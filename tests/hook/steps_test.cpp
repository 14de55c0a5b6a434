#include <doctest/doctest.h>

#include "expected.hpp"
#include "harness/event_log.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a real time loop's counts are its source's and a trivial tool's, with or without fencing") {
  must(with_kokkos("g++", hook_flags() + Words{program("time_loop.cpp"), "-o", "app"}));
  must({"g++", "-shared", "-fPIC", source_path("tests/steps/programs/counting_tool.cpp"), "-o", "tool.so"});
  const std::string tool = path("tool.so");
  const bool reports_fences =
      std::stoi(must({"./app"}, {"KOKKOS_TOOLS_LIBS=" + tool, "KOKKOS_PROFILE_LIBRARY=" + tool}).out) >= 30500;
  for (const std::string fence : {"0", "1"}) {
    const std::string database = fence + ".db";
    must({"./app"}, with_library(database) + Words{"KSTAT_FENCE=" + fence});
    const std::string differences = differences_from_log(database);
    CHECK_MESSAGE(differences.empty(), differences);
    const Result result = must(kstat({"steps", database, "--format", "csv"}));
    const std::vector<Row> rows = parse_csv(result.out);
    std::string own;
    for (const Row& row : rows_with(rows, "origin", "application"))
      own +=
          row.at("name") + ' ' + row.at("per_step") + ' ' + row.at("mean_iterations") + row.at("bytes_per_step") + '\n';
    CHECK(own == std::string("edge 3 2\ngrid 1 600\noffsets 1 700\nrows 1 9\ntotal 1 5000\n") +
                     (reports_fences ? "twice 1 \n" : "") + "heat → heat_mirror 1 40000\nflux 1 8000\nspare 1 4000\n");
    CHECK_FALSE(rows_with(rows, "origin", "kokkos").empty());
    CHECK(contains(result.err, "warning idle-fence: twice") == reports_fences);
    CHECK(contains(result.err, "fences, which Kokkos reports only from 3.5") != reports_fences);
    CHECK(contains(result.err, "warning step-transfer: heat → heat_mirror"));
    CHECK(contains(result.err, "3 launches of each step have at most 3 iterations: edge."));
  }
}

}  // namespace
}  // namespace kstat::test
