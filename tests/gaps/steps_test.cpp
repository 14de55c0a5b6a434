// The gaps of kstat check --steps.
#include <filesystem>

#include "driving/drive.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

const std::string five_steps = "repeat 5 { push step; launch a 24; pop }";

void record_events(const std::string& database, const std::string& events, const std::string& init = "init") {
  must(driver(init + ';' + events + "; finalize"), with_library(database));
}

TEST_CASE_FIXTURE(Scratch, "step-graphs is a gap of a program that has a graph") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
int main() {
  const Kokkos::ScopeGuard guard;
  for (int i = 0; i < 4; ++i) {
    Kokkos::Profiling::pushRegion("step");
    Kokkos::parallel_for("plain", 1, [](int) {});
#ifdef GRAPH
    Kokkos::Experimental::create_graph([](auto root) { root.then_parallel_for(1, [](int) {}); }).submit();
#endif
    Kokkos::Profiling::popRegion();
  }
})");
  for (const std::string variant : {"GRAPH", "PLAIN"}) {
    must(with_kokkos("g++", hook_flags() + Words{"-D" + variant, "app.cpp", "-o", "app"}));
    must(kstat({"run", "-o", variant + ".db", "--", "./app"}));
  }
  check_strict_gap(check_step("GRAPH.db", "GRAPH.db"), "step-graphs");
  // Before Kokkos 3.5, step-fences fails --strict too. The gap's own row says whether it fails.
  const Words strict = check_step("GRAPH.db", "GRAPH.db") + Words{"--strict", "--format", "csv"};
  CHECK(rows_with(parse_csv(run(kstat(strict)).out), "fault", "step-graphs").at(0).at("fails") == "true");
  CHECK(run(kstat(check_step("PLAIN.db", "PLAIN.db"))).status == 0);
  CHECK(severity_of_gap(check_step("PLAIN.db", "PLAIN.db"), "step-graphs") == "");
}

TEST_CASE_FIXTURE(Scratch, "step-blind is a gap where kernels take less than a quarter of the step") {
  // The times are set afterwards, so that this does not depend on the machine's load.
  const auto record_with = [](const std::string& database, int kernel_percent) {
    record_events(database, five_steps);
    must({"sqlite3", database,
          "UPDATE regions SET total_ns = 1000000000, first_ns = 0, first_timed_ns = 0;"
          "UPDATE counts SET total_ns = 10000000 * " +
              std::to_string(kernel_percent)});
  };
  record_with("blind.db", 24);
  record_with("seen.db", 26);
  check_noted_gap(check_step("blind.db", "seen.db"), "step-blind");
  check_no_gap(check_step("seen.db", "seen.db"), "step-blind");
}

TEST_CASE_FIXTURE(Scratch, "work outside the step is noted, and fails --strict once it grows") {
  record_events("inside.db", five_steps);
  record_events("outside.db", "repeat 5 { push step; launch a 24; pop; allocate Host x 8 }");
  check_strict_gap(check_step("outside.db", "inside.db"), "step-outside-gains");
  check_noted_gap(check_step("outside.db", "outside.db"), "step-outside");
  check_no_gap(check_step("outside.db", "outside.db"), "step-outside-gains");
  check_no_gap(check_step("inside.db", "outside.db"), "step-outside");
}

TEST_CASE_FIXTURE(Scratch, "step-ranks is a gap where more processes lack the step than in the baseline") {
  record_events("steps.db", five_steps);
  record_events("idle.db", "launch a 24");
  must(kstat({"merge", "steps.db", "idle.db", "-o", "both.db"}));
  check_strict_gap(check_step("both.db", "steps.db"), "step-ranks");
  check_no_gap(check_step("both.db", "both.db"), "step-ranks");
}

TEST_CASE_FIXTURE(Scratch, "step-lengths is a gap where steps differ and one run has more of them") {
  const std::string rare = "; push step; launch a 24; launch b 24; pop;";
  record_events("short.db", five_steps + rare + five_steps);
  record_events("long.db", five_steps + rare + five_steps + rare + five_steps);
  check_noted_gap(check_step("long.db", "short.db"), "step-lengths");
  check_noted_gap(check_step("short.db", "long.db"), "step-lengths");
  check_no_gap(check_step("long.db", "long.db"), "step-lengths");
  record_events("even.db", five_steps);
  record_events("long-even.db", five_steps + ';' + five_steps);
  check_no_gap(check_step("long-even.db", "even.db"), "step-lengths");
}

TEST_CASE_FIXTURE(Scratch, "step-threads is a gap, and no gain, where a run did not count other threads") {
  const std::string events = "repeat 5 { push step; launch a 24; threads 1 { launch b 24 }; pop }";
  record_events("app.db", events);
  check_no_gap(check_step("app.db", "app.db"), "step-threads");
  // As format 2 had it.
  record_events("old.db", events);
  must({"sqlite3", "old.db", "UPDATE regions SET lacks_threads = NULL; DELETE FROM unevenness"});
  check_strict_gap(check_step("app.db", "old.db"), "step-threads");
  check_strict_gap(check_step("old.db", "app.db"), "step-threads");
}

TEST_CASE_FIXTURE(Scratch, "what an old Kokkos, an old kstat or a full library did not count is a gap") {
  record_events("app.db", five_steps);
  for (const char* name : {"step-fences", "step-launches-only", "step-limit"})
    check_no_gap(check_step("app.db", "app.db"), name);

  record_events("kokkos-3.4.db", five_steps, "init 20210225");
  check_strict_gap(check_step("app.db", "kokkos-3.4.db"), "step-fences");
  check_strict_gap(check_step("kokkos-3.4.db", "app.db"), "step-fences");

  std::filesystem::copy(source_path("tests/compatibility/format-1/app.db"), "format-1.db");
  must({"sqlite3", "format-1.db", "UPDATE regions SET entries = 2"});
  check_strict_gap({"check", "app.db", "--baseline", "format-1.db", "--steps", "step", "--only", "steps"},
                   "step-launches-only");

  record_events("full.db", five_steps + "; repeat 70000 { push output_#; pop }");
  check_strict_gap(check_step("full.db", "app.db"), "step-limit");
}

}  // namespace
}  // namespace kstat::test
