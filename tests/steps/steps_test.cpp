#include "steps.hpp"

#include <doctest/doctest.h>

#include "harness/profiles.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "the time loop's region is picked, and named") {
  std::string region = "advance";
  SUBCASE("not one around the whole run, nor one inside it") {
    record("push main; repeat 9 { push advance; launch a; repeat 3 { push stage; launch b; pop }; pop }; pop");
  }
  SUBCASE("not a busy loop of the set-up") {
    record(
        "repeat 60 { push fill; launch c; pop }; repeat 9 { push advance; launch a { sleep 30 }; repeat 3 { launch b "
        "}; pop }");
  }
  SUBCASE("not a loop over outputs") {
    record(
        "repeat 3 { push interval; repeat 3 { push TimeStep; launch a; repeat 3 { launch b }; pop }; launch out; pop "
        "}");
    region = "TimeStep";
  }
  SUBCASE("one with the step's number in its name") {
    record("repeat 9 { push step_#; launch a; repeat 3 { launch b }; pop }");
    region = "step_*";
  }
  CHECK(
      contains(steps_text(), "one entry of the region \"" + region + "\", which kstat picked. 8 steps, after a first"));
  CHECK(per_step() == "launch b: 3\nlaunch a: 1\n");
}

TEST_CASE_FIXTURE(Scratch, "a region is named by its name, its path or a pattern") {
  record("push x; repeat 3 { push s; launch a; pop }; pop; push y; repeat 4 { push s; launch b; pop }; pop");
  CHECK(per_step({"--region", "y / s"}) == "launch b: 1\n");
  CHECK(per_step({"--region", "X / *"}) == "launch a: 1\n");
  CHECK(per_step({"--region", "s"}) == "launch b: 0.666667\nlaunch a: 0.333333\n");
  CHECK(contains(steps_text({"--region", "x"}), "entered once"));
  const Result result = run(kstat({"steps", "app.db", "--region", "step"}));
  CHECK(result.status == 2);
  CHECK(contains(result.err, "app.db: no region 'step'; it has 's', "));
  record_as("open.db", "repeat 3 { push step; launch a }");
  CHECK(contains(run(kstat({"steps", "open.db", "--region", "step"})).err, "during a pause, or has no pop"));
}

TEST_CASE_FIXTURE(Scratch, "with no region around it, a step is found from a kernel, as an estimate") {
  SUBCASE("with no regions") {
    record(
        "launch init; launch b; allocate Host u 8; repeat 20 { launch dt; repeat 2 { launch a; launch b; fence f } }; "
        "launch end");
  }
  SUBCASE("with regions around its parts") {
    record("repeat 20 { launch dt; repeat 2 { push one; launch a; pop; push two; launch b; fence f; pop } }");
  }
  CHECK(per_step() == "launch a: 2\nlaunch b: 2\nlaunch dt: 1\nfence f: 2\n");
  CHECK(contains(steps_text(), "launches of the kernel \"dt\", which kstat picked"));
  CHECK(contains(steps_text(), "These counts are estimates"));
  CHECK(per_step({"--kernel", "a"}) == "launch a: 1\nlaunch b: 1\nlaunch dt: 0.5\nfence f: 1\n");
  CHECK(contains(run(kstat({"steps", "app.db", "--kernel", "dtt"})).err, "no kernel 'dtt'; the nearest are 'dt'"));
}

TEST_CASE_FIXTURE(Scratch, "with no region, what is rarer than the kernel still belongs to the loop") {
  record("repeat 30 { allocate Host work 8; repeat 3 { launch flux } }");
  CHECK(per_step({"--kernel", "flux"}) == "launch flux: 1\nallocation work: 0.333333\n");
}

TEST_CASE_FIXTURE(Scratch, "the first step's time and launches decide nothing") {
  record(
      "push step; repeat 9 { work fill 24 999 }; launch fill { sleep 400 }; fence f; pop;"
      "repeat 5 { push step; repeat 4 { work a 24 999; fence f }; sleep 30; pop }");
  CHECK(findings().empty());
  const std::string first = "SELECT first_timed_ns >= 4e8, first_ns >= first_timed_ns, total_ns - first_ns >= 1.4e8";
  CHECK(must({"sqlite3", "app.db", first + " FROM regions"}).out == "1|1|1\n");
  // The times are set from here on, so that this does not depend on the machine's load.
  must({"sqlite3", "app.db",
        "UPDATE counts SET total_ns = launches; UPDATE operations SET total_ns = 0;"
        "UPDATE counts SET total_ns = 9e9 WHERE launches = 1; UPDATE regions SET first_timed_ns = 9e9, first_ns = 9e9, "
        "total_ns = 1e10"});
  CHECK(contains(steps_text(), "kstat cannot see most"));
  must({"sqlite3", "app.db", "UPDATE regions SET first_ns = 1e11, total_ns = 1e11 + 40"});
  CHECK_FALSE(contains(steps_text(), "cannot see most"));
}

TEST_CASE_FIXTURE(Scratch, "an input with no steps is refused, with the reason") {
  record("launch a");
  CHECK(contains(run(kstat({"steps", "app.db"})).err, "app.db: no region or kernel recurs"));
  CHECK(contains(run(kstat({"steps", build_path("examples/bin/simulation")})).err, "it is not a recorded run"));
}

TEST_CASE_FIXTURE(Scratch, "set-up is kept apart from the steady state, and steps that differ are said to") {
  const std::string step = "push step; launch a; pop";
  SUBCASE("in the first steps") {
    record(
        "push step; allocate Host u 8; launch a; launch a; pop; push step; allocate Host v 8; launch a; pop; repeat 8 "
        "{ " +
        step + " }");
    CHECK(per_step() == "launch a: 1\n");
    CHECK(
        contains(steps_text(), "The set-up, which is left out, has 2 launches, 0 fences, 0 copies and 2 allocations."));
    CHECK(json_rows({"steps", "app.db"}, "set_up").size() == 2);
    CHECK_FALSE(contains(steps_text(), "differ,"));
  }
  SUBCASE("but not output in every fourth") {
    record(step + "; repeat 5 { repeat 3 { " + step + " }; push step; launch a; copy Host h Cuda u 400; pop }");
    CHECK(per_step() == "launch a: 1\ncopy u → h: 0.25\n");
    CHECK(per_step({}, "bytes_per_step") == "launch a: \ncopy u → h: 100\n");
    CHECK(contains(steps_text(), "The usual step has 1 launch, 0 fences, 0 copies and 0 allocations."));
    CHECK(contains(steps_text(), "Rare work, in 5 of 20 steps: 5 copies in all."));
    CHECK(contains(steps_text(), "One step has 0 to 1 copy."));
    CHECK(findings().empty());
  }
  SUBCASE("nor a name that changes with the step") {
    record("repeat 9 { push step; launch a; allocate Host buffer_# 8; pop }");
    CHECK(per_step() == "launch a: 1\nallocation buffer_*: 1\n");
    CHECK(findings() == "step-allocation buffer_*\n");
  }
}

TEST_CASE_FIXTURE(Scratch, "what recurs between the region's entries is said to be left out") {
  record("repeat 30 { fence early }; repeat 9 { push step; launch a; pop; fence free; fence free }");
  CHECK(per_step() == "launch a: 1\n");
  CHECK(contains(steps_text(), "outside the region: on average per step, 2 fences."));
}

TEST_CASE_FIXTURE(Scratch, "what Kokkos adds is told from what was asked for") {
  record(
      "repeat 3 { push step; launch a { fence inside }; fence Kokkos::fence:%20Unnamed%20Global%20Fence;"
      "copy Host b Host a 8 { fence around }; fence HostSpace::impl_deallocate; fence mine; pop }");
  CHECK(per_step({}, "origin") ==
        "launch a: application\nfence Kokkos::fence: Unnamed Global Fence: application\nfence mine: application\n"
        "fence HostSpace::impl_deallocate: kokkos\nfence around: kokkos\nfence inside: kokkos\ncopy a → b: "
        "application\n");
}

TEST_CASE_FIXTURE(Scratch, "ranks give a minimum, a mean and a maximum") {
  record_as("0.db", "repeat 5 { push step; launch a; fence f; pop }");
  record_as("1.db", "repeat 9 { push step; repeat 4 { launch a }; pop }");
  record_as("2.db", "launch output");
  must(kstat({"merge", "0.db", "1.db", "2.db", "-o", "app.db"}));
  CHECK(per_step() == "launch a: 2.5\nfence f: 0.5\n");
  CHECK(per_step({}, "min_rank_per_step") == "launch a: 1\nfence f: 0\n");
  CHECK(per_step({}, "max_rank_per_step") == "launch a: 4\nfence f: 1\n");
  CHECK(contains(steps_text(), "A rank's step has 1 to 4 launches and 0 to 1 fence."));
  CHECK(contains(steps_text(), "Not checked: 1 process with no such step"));
}

TEST_CASE_FIXTURE(Scratch, "a step that is mostly outside Kokkos gets a warning, and never 'Nothing to tune'") {
  // The times are set, so that this does not depend on the machine's load.
  const auto save_with = [](std::uint64_t kernel_ns) {
    Sample sample;
    const RegionIndex step = sample.region("step");
    sample.launch("a", host_site(8), 10, step);
    sample.run().regions[step].entries = 10;
    sample.run().regions[step].total_ns = 2'370'000'000;
    sample.run().counts[0].total_ns = 10 * kernel_ns;
    sample.save("app.db");
  };
  save_with(3'000'000);
  for (const char* command : {"report", "steps"}) {
    const std::string out = must(kstat({command, "app.db", "--all-gaps"})).out;
    CHECK(contains(out, "kernels, fences and copies take only 3.00 ms of its 237 ms"));
    CHECK_FALSE(contains(out, "Nothing to tune"));
  }
  CHECK(contains(must(kstat({"report", "app.db", "--format", "csv", "--all-gaps"})).err, "kstat cannot see most"));
  std::filesystem::remove("app.db");
  save_with(200'000'000);
  CHECK(contains(must(kstat({"report", "app.db"})).out, "Nothing to tune"));
  CHECK_FALSE(contains(steps_text(), "cannot see most"));
}

TEST_CASE_FIXTURE(Scratch, "a program with graphs is said to have them, hooked or not") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
int main() {
  const Kokkos::ScopeGuard guard;
  auto graph = Kokkos::Experimental::create_graph([](auto root) { root.then_parallel_for(1, [](int) {}); });
  for (int i = 0; i < 4; ++i) graph.submit(), Kokkos::parallel_for("plain", 1, [](int) {});
})");
  must(with_kokkos("g++", {"-O1", "app.cpp", "-o", "app"}));
  must(kstat({"run", "-o", "app.db", "--", "./app"}));
  std::filesystem::remove("app");
  for (const char* command : {"report", "steps"})
    CHECK(contains(must(kstat({command, "app.db", "--all-gaps"})).out, "has Kokkos Graphs"));
  must(kstat({"run", "-o", "none.db", "--", build_path("examples/bin/sparse_solver")}));
  CHECK_FALSE(contains(must(kstat({"report", "none.db", "--all-gaps"})).out, "Graphs"));
}

TEST_CASE_FIXTURE(Scratch, "names stay text in every format") {
  record("repeat 3 { push =s%1b; launch =a%1b|<b>; fence %22f%0a; allocate Host @x%ff 8; pop }");
  for (const char* format : {"table", "markdown", "json"})
    CHECK_FALSE(contains(steps_text({"--format", format}), "\x1b"));
  CHECK(per_step() == "launch '=a\x1b|<b>: 1\nfence \"f\n: 1\nallocation '@x\xEF\xBF\xBD: 1\n");
}

}  // namespace
}  // namespace kstat::test
