// A step is all that the process does while its region is open.
#include <doctest/doctest.h>

#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"
#include "steps.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "a step has the work of every thread, and is picked for it") {
  SUBCASE("of a worker") { record("repeat 9 { push step; threads 1 { repeat 6 { launch a }; fence f }; pop }"); }
  SUBCASE("of several, in regions of their own") {
    record("repeat 9 { push step; threads 3 { repeat 2 { push task; launch a; pop } }; fence f; pop }");
  }
  SUBCASE("in a region inside the step") {
    record("repeat 9 { push step; repeat 2 { push wait; threads 1 { repeat 3 { launch a } }; pop }; fence f; pop }");
  }
  SUBCASE("of the main thread too") {
    record("repeat 9 { push step; launch a; threads 5 { launch a }; fence f; pop }");
  }
  SUBCASE("where a worker opens the region") {
    record("launch b; threads 1 { repeat 9 { push step; threads 2 { repeat 3 { launch a } }; fence f; pop } }");
  }
  SUBCASE("but not what a worker does before the loop") {
    record(
        "threads 1 { repeat 9 { launch a } }; repeat 9 { push step; threads 1 { repeat 6 { launch a }; fence f }; pop "
        "}");
  }
  CHECK(contains(steps_text(), "the region \"step\", which kstat picked. 8 steps"));
  CHECK(contains(steps_text(), "Each step has 6 launches, 1 fence, 0 copies and 0 allocations."));
  CHECK(per_step() == "launch a: 6\nfence f: 1\n");
  CHECK(severity_of_gap({"steps", "app.db"}, "step-outside").empty());
}

TEST_CASE_FIXTURE(Scratch, "a worker's bytes are those of the steps, and its work between steps is named") {
  record(
      "threads 1 { allocate Host x 9000 };"
      "repeat 9 { push step; threads 1 { launch a; allocate Host x 8 }; pop; threads 1 { launch a } }");
  const Words region{"--region", "step"};
  CHECK(per_step(region) == "launch a: 1\nallocation x: 1\n");
  CHECK(per_step(region, "bytes_per_step") == "launch a: \nallocation x: 8\n");
  CHECK(contains(steps_text(region), "outside the region: on average per step, 1 launch."));
}

TEST_CASE_FIXTURE(Scratch, "entries that overlap each have their own work, and share that of other threads") {
  // In each round, both entries are open while the third thread launches.
  record(
      "repeat 4 { detach { push step; launch a; touch open_#; await done_#; launch a; pop; touch closed_# };"
      "push step; await open_#; launch a; launch a; threads 1 { launch shared }; touch done_#; await closed_#; pop }");
  CHECK(per_step({"--region", "step"}) == "launch a: 2\nlaunch shared: 1\n");
}

TEST_CASE_FIXTURE(Scratch, "a pause leaves out the steps of workers too") {
  const std::string step = "{ push step; threads 1 { launch a }; pop }";
  record("pause; repeat 5 " + step + "; resume; repeat 3 " + step);
  CHECK(per_step() == "launch a: 1\n");
}

TEST_CASE_FIXTURE(Scratch, "a region that cannot follow other threads says so, and the step around it still does") {
  // Each entry of `inner` reads 40,000 counters to find one launch.
  record(
      "threads 1 { repeat 40000 { allocate Host x_# 1 } };"
      "repeat 4 { push step; repeat 150 { push inner; launch own; threads 1 { launch a }; pop }; pop }");
  CHECK(per_step({"--region", "step"}) == "launch a: 150\nlaunch own: 150\n");
  CHECK(severity_of_gap({"steps", "app.db", "--region", "step"}, "step-threads").empty());
  CHECK(per_step({"--region", "inner"}) == "launch own: 1\n");
  CHECK(severity_of_gap({"steps", "app.db", "--region", "inner"}, "step-threads") == "warning");
}

TEST_CASE_FIXTURE(Scratch, "a pool's regions follow each other only so far, and the step around them is whole") {
  const Recording saved = record(
      "repeat 2 { push step; threads 16 { repeat 60 { push task_#; repeat 20 { launch k_# 24 }; sleep 1; pop } }; pop "
      "}");
  CHECK(contains(steps_text({"--region", "step"}), "Each step has 19,200 launches"));
  CHECK(saved.run().unevenness.size() < 16'384 + 2'000);
}

TEST_CASE_FIXTURE(Scratch, "past the limit on other threads' counters, outer regions and earlier steps are whole") {
  record("push all; repeat 700 { push step_#; threads 1 { repeat 100 { launch k_# 24 } }; pop }; pop");
  CHECK(contains(steps_text({"--region", "all"}), "Each step has 70,000 launches"));
  CHECK(contains(steps_text({"--region", "step_*"}), "Each step has 100 launches"));
  CHECK(severity_of_gap({"steps", "app.db", "--region", "step_*"}, "step-limit") == "warning");
}

TEST_CASE_FIXTURE(Scratch, "a worker that the step does not wait for is no gain, wherever its work falls") {
  const std::string write = "threads 1 { copy Host h Cuda u 8 };";
  const auto step = [](const std::string& more) { return "push step; launch a 24;" + more + "pop;"; };
  record_as("old.db", "repeat 8 { " + step("") + write + step(write) + " }");
  record_as("new.db", "repeat 8 { " + step("") + step(write + write) + " }");
  CHECK(gate().status == 0);
  record_as("new.db", "repeat 8 { " + step(write) + step(write + write) + " }");
  CHECK(gate().status == 1);
}

TEST_CASE_FIXTURE(Scratch, "a real program's tasks are in its step, and what is planted in one fails the check") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
#include <future>
int main(int, char** argv) {
  const std::string mode = argv[1];
  const Kokkos::ScopeGuard guard;
  for (int cycle = 0; cycle < 12; ++cycle) {
    Kokkos::Profiling::pushRegion("step");
    for (int i = 0; i < (cycle == 3 ? 50 : 0); ++i) Kokkos::View<int*>(Kokkos::view_alloc("mesh", Kokkos::WithoutInitializing), 8);
    std::async(std::launch::async, [&] {
      for (int i = 0; i < 7; ++i) Kokkos::parallel_for(mode == "moved" ? "a.cpp::12::F" : "a.cpp::9::F", 999, [](int) {});
      if (mode == "worse") Kokkos::View<int*>(Kokkos::view_alloc("work", Kokkos::WithoutInitializing), 8);
    }).get();
    Kokkos::Profiling::popRegion();
  }
})");
  must(with_kokkos("g++", hook_flags() + Words{"app.cpp", "-pthread", "-o", "app"}));
  for (const auto& [database, mode] :
       {std::pair("app.db", "plain"), {"old.db", "plain"}, {"new.db", "worse"}, {"moved.db", "moved"}})
    must({"./app", mode}, with_library(database));
  CHECK(contains(steps_text(), "The usual step has 7 launches"));
  CHECK(contains(steps_text(), "Rare work, in 1 of 11 steps: "));
  CHECK_FALSE(contains(findings(), "step-allocation"));
  CHECK(gate().status == 1);
  CHECK(contains(gate().out, "+ allocation work: 0 → 1"));
  CHECK(json_rows({"diff", "old.db", "moved.db"}, "steps").empty());
  CHECK(contains(must(kstat({"diff", "old.db", "moved.db"})).out, "1 unchanged"));
}

}  // namespace
}  // namespace kstat::test
