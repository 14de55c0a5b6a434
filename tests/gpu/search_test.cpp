// kstat tune --build, with nvcc.
#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "support/text.hpp"
#include "tuned_build.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

std::string compilation(const Words& flags = {}) { return tuned_compilation("trade_off", "cuda-4.5", flags); }

std::string line_with(const std::string& text, const std::string& part) {
  for (const std::string& line : lines_of(text)) {
    if (contains(line, part)) return line;
  }
  return {};
}

// cuobjdump's line with the name of this functor's device function. That name says which mechanism it has.
std::string launch_function(const std::string& functor) {
  return line_with(usage_report({"trade_off.o"}), std::to_string(functor.size()) + functor);
}

void check_search_without_runs() {
  const Result result = must(kstat({"tune", "trade_off.o", "--build", compilation(), "-o", "tuning.hpp"}));
  CHECK(contains(launch_function("ReadsInPlace"), "local_memory"));
  CHECK(contains(launch_function("PassesItself"), "constant_memory"));
  CHECK(lines_of(read_file("builds")).size() == 4);
  CHECK(contains(result.err, "build 3: every kernel on the global mechanism"));
  CHECK(contains(result.out, "no time is claimed"));
  CHECK(contains(launch_function("Tile"), "constant_memory"));
  CHECK(contains(line_with(result.out, "Tile"), "smaller block"));
  const std::string kept = line_with(result.out, "PassesItself");
  CHECK(contains(kept, "more stack"));
  const std::string report = usage_report({"trade_off.o"});
  const std::string usage = report.substr(report.find("12PassesItself"));
  CHECK(contains(kept, ' ' + std::to_string(after(usage, "REG:")) + " / 0 / 100%"));
  CHECK(contains(must(kstat({"explain", "trade_off.o", "ReadsInPlace"})).out, "Kokkos would have chosen the constant"));

  // A build that does not follow the header cannot pass for a trial.
  const std::string earlier = read_file("tuning.hpp");
  const Result stale = run(kstat({"tune", "trade_off.o", "--build", "true", "-o", "tuning.hpp"}));
  CHECK(stale.status == 2);
  CHECK(contains(stale.err, "--build did not make it anew"));
  CHECK(read_file("tuning.hpp") == earlier);
}

TEST_CASE_FIXTURE(
    Scratch,
    "whole: the search leaves an argument that copies itself to the stack, since constant memory has a hazard") {
  const Result result = must(kstat({"tune", "trade_off.o", "--build", compilation({"-DLIGHT"}), "-o", "tuning.hpp"}));
  CHECK(contains(launch_function("ReadsInPlace"), "local_memory"));
  CHECK(contains(launch_function("PassesItself"), "local_memory"));
  CHECK_MESSAGE(contains(line_with(result.out, "PassesItself"), "constant: no copy to the stack"), result.out);
}

// No kernel can run here. So the program only reports one launch, and its script then writes a time for the mechanism
// that was built into the run's database.
void check_timed_search() {
  const std::string link = " && gcc " + shell_quoted(source_path("tests/gpu/programs/launch_record.c")) +
                           " -DRECORD=$(nm trade_off.o | grep -o '_ZN5kstat6detail4SiteI12PassesItself.*') trade_off.o "
                           "-no-pie -Wl,--unresolved-symbols=ignore-all " KSTAT_TOOLCHAINS
                           "/cuda12/lib/libcudart_static.a -lstdc++ -o app";
  write_file("run", R"sh(echo "$KSTAT_FENCE" >>runs
grep -F '"*"' tuning.hpp && exit 1  # That build has a tile which cannot launch.
if [ -z "$KOKKOS_TOOLS_LIBS" ]; then grep -q PassesItself tuning.hpp || sleep 0.2; exit; fi
./app
sqlite3 "$(dirname "$KSTAT_DB")"/*.db "UPDATE runs SET fenced = 1; UPDATE counts SET total_ns = abs(random() % 1000) +
  (SELECT CASE mechanism WHEN 'global' THEN 5000 WHEN 'argument' THEN 7000 ELSE 9000 END FROM sites)"
)sh");
  const Result result = must(
      kstat({"tune", "app", "--build", compilation() + link, "--run", "sh run", "--runs", "5", "-o", "tuning.hpp"}));
  // Global memory would be faster still, but is not safe from several host threads.
  CHECK(contains(launch_function("PassesItself"), "local_memory"));
  CHECK(contains(line_with(result.out, "Tile"), "smaller block"));
  CHECK(contains(launch_function("ReadsInPlace"), "constant_memory"));
  CHECK(contains(line_with(result.out, "ReadsInPlace"), "not timed"));
  CHECK(contains(result.out, "A whole run with no fences took"));
  CHECK(lines_of(read_file("builds")).size() == 5);
  const Words runs = lines_of(read_file("runs"));
  CHECK(std::count(runs.begin(), runs.end(), "1") == 2 * 6);
  CHECK(std::count(runs.begin(), runs.end(), "") == 2 * 6);
  CHECK(files_in() == Words{"app", "builds", "objects", "run", "runs", "trade_off.o", "tuning.hpp"});
}

// One case, since both searches try the same tunings.
TEST_CASE_FIXTURE(Scratch, "the search moves a kernel only where that costs it nothing, or with --run by its time") {
  check_search_without_runs();
  must({"rm", "builds", "trade_off.o", "tuning.hpp"});
  check_timed_search();
}

TEST_CASE_FIXTURE(Scratch, "the program of scripts/test-device compiles for HIP, with its question to the runtime") {
  must(with_toolchain("hip-5.2",
                      hook_flags() + Words{"-fsyntax-only", source_path("tests/on_device/programs/checks.cpp")}));
}

}  // namespace
}  // namespace kstat::test
