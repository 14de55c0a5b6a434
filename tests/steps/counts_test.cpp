#include <doctest/doctest.h>

#include <random>

#include "harness/event_log.hpp"
#include "steps.hpp"

namespace kstat::test {
namespace {

Words with_counting_tool() {
  const std::string tool = build_path("tests/steps/libsteps_counting_tool.so");
  return {"KOKKOS_TOOLS_LIBS=" + tool, "KOKKOS_PROFILE_LIBRARY=" + tool};
}

std::string random_events(std::mt19937& random, int depth) {
  std::string events;
  for (auto left = random() % 7; left > 0; --left) {
    const std::string name(1, static_cast<char>('a' + random() % 3));
    const std::string number = std::to_string(random() % 3 * 100);
    const std::string inner = depth < 2 && random() % 2 == 0 ? random_events(random, depth + 1) : "";
    const Words choices{"work " + name + " 24 " + number + " cuda" + std::to_string(1 + random() % 2),
                        "fence " + name + " cuda0",
                        "allocate Cuda " + name + ' ' + number,
                        "copy Host to Cuda " + name + ' ' + number + " { fence inner }",
                        "push " + name + ';' + inner + " pop",
                        "launch " + name + " { allocate Host scratch 8 }"};
    events += choices[random() % choices.size()] + ';';
  }
  return events;
}

TEST_CASE_FIXTURE(Scratch, "the examples' counts equal those of a trivial tool") {
  for (const std::string name : {"simulation", "sparse_solver"}) {
    const Words command = Words{build_path("examples/bin/") + name} + (name == "simulation" ? Words{"192"} : Words{});
    must(command, with_counting_tool());
    must(command, with_library(name + ".db"));
    CHECK(differences_from_log(name + ".db").empty());
  }
}

TEST_CASE("the counts of random events equal those of a trivial tool, in all and in each step") {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const Scratch scratch;
    const Words bodies{random_events(random, 0), random_events(random, 0), random_events(random, 0)};
    std::string events = "launch first;";
    for (auto left = 2 + random() % 12; left > 0; --left) {
      events +=
          "push step;" + bodies[random() % 4 == 0 ? random() % 3 : 0] + " pop;" + (random() % 4 == 0 ? bodies[1] : "");
    }
    CAPTURE(events);
    must(driver("init;" + events + " finalize"), with_counting_tool());
    must(driver("init;" + events + " finalize"), recording({round % 3 == 0 ? "KSTAT_MODE=full" : "KSTAT_MODE=fast"}));
    const std::string differences = differences_from_log("app.db");
    CHECK_MESSAGE(differences.empty(), differences);
  }
}

TEST_CASE_FIXTURE(Scratch, "a kernel has its least, mean and most iterations, and its instances") {
  record("repeat 4 { push step; work a 24 10 cuda1; work a 24 0 cuda1; work a 24 50 cuda3; launch unhooked; pop }");
  const std::vector<Row> rows = parse_csv(steps_text({"--format", "csv"}));
  const Row row = rows_with(rows, "name", "a").at(0);
  CHECK(row.at("min_iterations") + ' ' + row.at("mean_iterations") + ' ' + row.at("max_iterations") == "0 20 50");
  CHECK(row.at("instances") == "1 3");
  CHECK(rows_with(rows, "name", "unhooked").at(0).at("mean_iterations").empty());
}

TEST_CASE_FIXTURE(Scratch, "names past the limit are counted under one") {
  const Recording saved = record("repeat 70000 { allocate Host a# 1 }", {}, 1);
  std::uint64_t count = 0;
  for (const Operation& operation : saved.run().operations) count += operation.count;
  CHECK(count == 70'000);
  CHECK(saved.run().operations.size() < 66'000);
  CHECK(
      contains(must(kstat({"report", "app.db"})).out, "past kstat's limit on distinct fences, copies and allocations"));
}

TEST_CASE_FIXTURE(Scratch, "a pause leaves its steps out") {
  record(
      "pause; repeat 5 { push step; launch a; fence f; pop }; resume; repeat 3 { push step; launch a; fence f; pop }");
  CHECK(per_step() == "launch a: 1\nfence f: 1\n");
  CHECK(contains(steps_text(), "2 steps"));
}

TEST_CASE_FIXTURE(Scratch, "a region's inclusive counts hold those of the regions in it") {
  record(
      "repeat 3 { push step; launch a; fence f; push inner; launch b; launch b; allocate Host x 8; fence f; pop; pop "
      "}");
  const std::vector<Row> rows = parse_csv(must(kstat({"report", "app.db", "--by", "region", "--format", "csv"})).out);
  const auto counts = [&](const char* region) {
    const Row row = rows_with(rows, "region", region).at(0);
    return row.at("launches") + ' ' + row.at("inclusive_launches") + ' ' + row.at("inclusive_fences") + ' ' +
           row.at("inclusive_copies") + ' ' + row.at("inclusive_allocations");
  };
  CHECK(counts("step") == "3 9 6 0 3");
  CHECK(counts("step / inner") == "6 6 3 0 3");
}

TEST_CASE_FIXTURE(Scratch, "regions that are never popped give paths of a limited length") {
  record("repeat 5000 { push step; launch a }");
  const std::vector<Row> rows = parse_csv(must(kstat({"report", "app.db", "--by", "region", "--format", "csv"})).out);
  REQUIRE(rows.size() == 5000);
  CHECK(rows.back().at("region").rfind("[4968 more] / step / ", 0) == 0);
  CHECK(rows.back().at("region").size() < 300);
  CHECK(per_step() == "launch a: 1\n");
}

}  // namespace
}  // namespace kstat::test
