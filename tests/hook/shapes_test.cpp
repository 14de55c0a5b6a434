// A run's tiles and scratch, and the limits that lint holds them to with no GPU build.
#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

// By label: the severity, and the size that it says would fit.
std::map<std::string, std::string> refusals(const Words& options) {
  std::map<std::string, std::string> all;
  for (const Row& row : rows_with(json_rows(Words{"lint", "run.db"} + options, "findings"), "rule", "cannot-launch")) {
    const std::string& message = row.at("message");
    const std::size_t size = message.find("at most ") + sizeof("at most");
    all[row.at("label")] = row.at("severity") + ' ' + message.substr(size, message.find(' ', size) - size);
  }
  return all;
}

TEST_CASE_TEMPLATE("a host run has each kernel's largest shape, and its own Kokkos's limits", Compiler, Gcc, Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command, hook_flags() + Words{"-g", source_path("tests/hook/programs/shapes.cpp")}));
  must({"./a.out"}, with_library("run.db"));
  const bool is_new = environment("KSTAT_TEST_KOKKOS") == "5.2";
  const std::vector<Row> rows = exported({"run.db"});
  const auto shape = [&](const char* label) {
    return labelled(rows, label).at("block_threads") + '/' + labelled(rows, label).at("scratch_bytes");
  };
  CHECK(shape("range") == "/");
  CHECK(shape("empty") == "/");
  CHECK(shape("tile 3 by 40") == "120/");
  CHECK(shape("scratch 4000") == "/4000");
  CHECK(shape("level 1") == "/0");
  CHECK(shape("own 700 and 8") == "/708");
  CHECK(shape("ignored") == "/0");
  CHECK(shape("own 700") == "/700");
  // Kokkos's defaults are 16 × 2 × 2 on CUDA and 16 × 4 × 4 on HIP, until 5.2 makes each 256 threads.
  CHECK(shape("default of rank 2") == (is_new ? "256/" : "32/"));
  CHECK(shape("default of rank 3") == (is_new ? "256/" : "64/"));
  CHECK(labelled(exported({"run.db", "--rules", "hip"}), "default of rank 3").at("block_threads") == "256");

  // Of a block's shared memory, Kokkos keeps 8 bytes, and 8 more for each of a team's 32 threads and two others.
  using Found = std::map<std::string, std::string>;
  const Found before_5_2{{"tile of 2048", "error 1,024"},
                         {"named space", "warning 1,024"},
                         {"scratch 100000", "error 48,872"},
                         {"scratch 300000", "error 48,872"}};
  const Found from_5_2{{"tile of 2048", "error 512"},
                       {"tile of 1024", "error 512"},
                       {"named space", "warning 512"},
                       {"scratch 300000", "error 165,608"}};
  CHECK(refusals({"--arch", "SM_80"}) == (is_new ? from_5_2 : before_5_2));
  CHECK(refusals({"--arch", "gfx90a"}) == Found{{"tile of 2048", "error 1,024"},
                                                {"named space", "warning 1,024"},
                                                {"scratch 100000", "error 65,000"},
                                                {"scratch 300000", "error 65,000"}});
  CHECK(run(kstat({"lint", "run.db", "--arch", "sm_80"})).status == 1);
  CHECK(severity_of_gap({"lint", "run.db", "--arch", "sm_80"}, "unknown-gpu") == "");
  CHECK(severity_of_gap({"lint", "run.db", "--arch", "sm_80"}, "unseen-shapes") == "note");

  // With no GPU named, only what all of them refuse is found, and it fails nothing.
  const Found anywhere = refusals({});
  CHECK(anywhere.size() == 3);
  CHECK(anywhere.at("tile of 2048") == "warning 1,024");
  CHECK(run(kstat({"lint", "run.db"})).status == 0);
  CHECK(severity_of_gap({"lint", "run.db"}, "unknown-gpu") == "note");
  CHECK(contains(run(kstat({"lint", "run.db", "--arch", "a100"})).err, "--arch a100: not a GPU that kstat knows"));
  CHECK(contains(run(kstat({"lint", "run.db", "--arch", "gfx90a"})).out, "estimate for HIP"));

  CHECK((run({"./a.out", "uncaught"}, with_library("ended.db")).signal != 0) == is_new);
  CHECK(labelled(exported({"ended.db"}), "scratch 100000").at("scratch_bytes") == "100000");
}

}  // namespace
}  // namespace kstat::test
