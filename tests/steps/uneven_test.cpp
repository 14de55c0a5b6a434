// Steps that differ, as with an adaptive mesh.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "profile/entry_counts.hpp"
#include "steps.hpp"

namespace kstat::test {
namespace {

std::string repeated(std::uint64_t times, const std::string& events) {
  return "repeat " + std::to_string(times) + " { " + events + " };";
}

// The mesh grows and shrinks at random, the same for any length of run. Output comes in every seventh step and the
// last, and a restart file three times in each run.
std::string adaptive_run(unsigned seed, unsigned steps, const std::string& in_each_task = "") {
  std::mt19937 random(seed);
  std::string events = "repeat 30 { launch remesh 24 };";
  std::uint64_t blocks = 4;
  for (unsigned step = 1; step <= steps; ++step) {
    const std::uint64_t before = std::exchange(blocks, random() % 3 == 0 ? 2 + random() % (4 + step) : blocks);
    events += "push step;" + repeated(blocks > before ? blocks - before : 0, "allocate Host block 8; fence f");
    events += "threads 1 { " + repeated(blocks, "launch flux 24; fence f") + in_each_task + " };";
    if (step % 7 == 0 || step == steps) events += "copy Host h Cuda u 8;";
    if (step % (steps / 3) == 0 && step / (steps / 3) <= 3) events += "allocate Host restart 8; fence f;";
    events += "pop;" + repeated(blocks > before ? 5 * blocks : 0, "launch remesh 24");
  }
  return events + "repeat 1 { }";
}

int status_against(const std::string& input, const std::string& baseline) {
  return run(kstat(check_step(input, baseline) + Words{"--strict"})).status;
}

TEST_CASE("runs of an adaptive mesh pass against each other at any length, and one fence more in each step fails") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Scratch scratch;
    CAPTURE(seed);
    record_as("short.db", adaptive_run(seed, 6 + seed));
    record_as("long.db", adaptive_run(seed, 40 + seed));
    record_as("short-worse.db", adaptive_run(seed, 6 + seed, "fence f"));
    record_as("long-worse.db", adaptive_run(seed, 40 + seed, "fence f"));
    CHECK(status_against("short.db", "long.db") == 0);
    CHECK(status_against("long.db", "short.db") == 0);
    for (const char* worse : {"short-worse.db", "long-worse.db"}) {
      for (const char* baseline : {"short.db", "long.db"})
        CHECK_MESSAGE(status_against(worse, baseline) == 1, std::string(worse), " against ", std::string(baseline));
    }
  }
}

std::string step_with(const std::string& more = "") { return "push step; launch a 24; fence f;" + more + "pop;"; }

TEST_CASE_FIXTURE(Scratch, "the same work on other steps is no gain") {
  const std::string output = step_with("copy Host h Cuda u 8; fence f;");
  const std::string lazy = step_with("threads 1 { allocate Host scratch 8 };");
  std::string before;
  std::string after;
  SUBCASE("output five times in each run, under a name that every step has") {
    before = repeated(5, repeated(19, step_with()) + output);
    after = repeated(5, repeated(3, step_with()) + output);
  }
  SUBCASE("a last step that is the only one") {
    before = repeated(99, step_with()) + output;
    after = step_with() + output;
  }
  SUBCASE("a worker's first task, in the set-up or after it") {
    before = lazy + repeated(9, step_with());
    after = step_with() + lazy + repeated(8, step_with());
  }
  SUBCASE("steps that hop between threads") {
    before = step_with() + step_with() + "threads 1 { " + output + repeated(2, step_with()) + " };" + step_with();
    after = step_with() + "threads 1 { " + step_with() + output + repeated(2, step_with()) + " };" + step_with();
  }
  record_as("old.db", before + "launch end 24");
  record_as("new.db", after + "launch end 24");
  CHECK(status_against("new.db", "old.db") == 0);
  CHECK(status_against("old.db", "new.db") == 0);
}

TEST_CASE_FIXTURE(Scratch, "ranks that share out the same work otherwise are no gain") {
  for (const unsigned launches : {3U, 4U, 5U})
    record_as(std::to_string(launches) + ".db",
              repeated(5, step_with(repeated(launches, "launch b 24"))) + "launch end 24");
  record_as("also-4.db", repeated(5, step_with(repeated(4, "launch b 24"))) + "launch end 24");
  must(kstat({"merge", "4.db", "also-4.db", "-o", "old.db"}));
  must(kstat({"merge", "3.db", "5.db", "-o", "new.db"}));
  CHECK(gate().status == 0);
}

TEST_CASE_FIXTURE(Scratch, "neither a heavy step nor a missing list hides a gain between runs of different lengths") {
  const auto fences = [](unsigned count) { return step_with(repeated(count, "fence f")); };
  std::string before = repeated(12, step_with()) + fences(800) + repeated(12, step_with());
  std::string after;
  SUBCASE("in the other steps") { after = repeated(12, fences(19)) + fences(800) + repeated(11, fences(19)); }
  SUBCASE("in the heavy step") { after = repeated(12, step_with()) + fences(8000) + repeated(11, step_with()); }
  SUBCASE("after another count has ended its list") {
    const std::string start = repeated(150, step_with() + fences(1));
    before = start + repeated(2001, step_with());
    after = start + repeated(2000, step_with("allocate Host x 8;"));
  }
  SUBCASE("in steps that hop between threads") {
    before = repeated(9, fences(0) + fences(8) + "threads 1 { " + fences(0) + " };" + "repeat 1 { }");
    after = repeated(10, fences(3) + fences(11) + "threads 1 { " + fences(3) + " };" + "repeat 1 { }");
  }
  record_as("old.db", before + "launch end 24");
  record_as("new.db", after + "launch end 24");
  CHECK(gate().status == 1);
}

TEST_CASE_FIXTURE(Scratch, "names that take turns are not called rare work") {
  record("push step; pop; repeat 7 { repeat 2 { push step; launch a; copy Host h Host u# 8; pop } }");
  CHECK(contains(steps_text(), "The usual step has 1 launch, 0 fences, 1 copy"));
  CHECK_FALSE(contains(steps_text(), "Rare work"));
}

TEST_CASE_FIXTURE(Scratch, "a region that has moved is told from its neighbour, and no other stands in for one") {
  for (const auto& [database, line] : {std::pair("old.db", 90), {"new.db", 97}}) {
    record_as(database, "push x; repeat 5 { push m.cpp::" + std::to_string(line) +
                            "::Run; repeat 3 { launch a 24 }; pop;" + "push m.cpp::" + std::to_string(line + 10) +
                            "::Run; launch b 24; pop }; pop");
  }
  for (const char* region : {"m.cpp::100::Run", "m.cpp::107::Run", "x / m.cpp::100::Run"}) {
    const Result result = must(kstat({"check", "new.db", "--baseline", "old.db", "--steps", region}));
    CHECK(contains(result.out, "m.cpp::107::Run\") still has 1 launch"));
  }
  CHECK(run(kstat({"check", "new.db", "--baseline", "old.db", "--steps", "m.cpp::101::Run"})).status == 2);
  CHECK(run(kstat({"steps", "new.db", "--region", "m.cpp::100::Run"})).status == 2);
}

TEST_CASE_FIXTURE(Scratch, "lengths may differ where the step has several regions") {
  std::string (*round)(unsigned) = nullptr;
  SUBCASE("in turn") {
    round = [](unsigned i) {
      return "push x; push step;" + repeated(1 + i, "launch a 24") +
             "pop; pop; push y; push step; launch a 24; pop; pop;";
    };
  }
  SUBCASE("each with its number") {
    round = [](unsigned i) { return "push step_" + std::to_string(i) + ';' + repeated(1 + i, "launch a 24") + "pop;"; };
  }
  std::string events;
  for (unsigned i = 0; i < 20; ++i) {
    events += round(i);
    if (i == 7) record_as("old.db", events + "launch end 24");
  }
  record_as("new.db", events + "launch end 24");
  for (const auto& [input, baseline] : {std::pair("new.db", "old.db"), {"old.db", "new.db"}})
    CHECK(run(kstat({"check", input, "--baseline", baseline, "--steps", "step*", "--only", "mechanism", "--strict"}))
              .status == 0);
}

TEST_CASE("the usual step is the median of random steps, and only what it has is a finding") {
  std::mt19937 random(2);
  for (int round = 0; round < 20; ++round) {
    const Scratch scratch;
    std::vector<std::uint64_t> counts(3 + random() % 20);
    std::string events = "push step; launch a; pop;";
    for (std::uint64_t& count : counts) {
      count = random() % 2 * (1 + random() % 3 * 100);
      const std::uint64_t own = random() % (count + 1);
      events += "push step; launch a;" + repeated(own, "allocate Host x 8") + "threads 1 { " +
                repeated(count - own, "allocate Host x 8") + " }; pop;";
    }
    counts.push_back(5);
    record(events + "push step; launch a; repeat 5 { allocate Host x 8 }; pop");
    CAPTURE(events);
    std::sort(counts.begin(), counts.end());
    const std::uint64_t median = counts[(counts.size() - 1) / 2];
    const Row row = rows_with(parse_csv(steps_text({"--format", "csv"})), "name", "x").at(0);
    CHECK(row.at("usual_per_step") == std::to_string(median));
    CHECK(row.at("min_per_step") == std::to_string(counts.front()));
    CHECK(row.at("max_per_step") == std::to_string(counts.back()));
    CHECK(findings() == (median != 0 ? "step-allocation x\n" : ""));
    CHECK_FALSE(contains(steps_text(), "Each step"));
  }
}

TEST_CASE_FIXTURE(Scratch, "one step's allocations are not said to be in each") {
  const std::string step = "push step; launch a; pop;";
  SUBCASE("with a region") {
    record(repeated(3, step) + "push step; launch a; repeat 90 { allocate Host x 8 }; pop;" + repeated(6, step) +
           "launch end");
    CHECK(contains(steps_text(), "Rare work, in 1 of 9 steps: 90 allocations in all."));
  }
  SUBCASE("with none") {
    record("repeat 4 { launch a; sleep 5 }; repeat 90 { allocate Host x 8 }; repeat 6 { launch a }");
    // The times are set, so that this does not depend on the machine's load.
    must({"sqlite3", "app.db",
          "UPDATE counts SET first_ns = 1, last_ns = 1000; UPDATE operations SET first_ns = 400, last_ns = 450"});
    CHECK(contains(steps_text(), "Rare work: 90 allocations in all."));
  }
  CHECK(per_step({}, "usual_per_step") == "launch a: 1\nallocation x: 0\n");
  CHECK(findings().empty());
}

TEST_CASE_FIXTURE(Scratch, "past the limit on listed steps, means and ranges stay exact") {
  const std::string two = "push step; launch a 24; pop; push step; launch a 24; launch a 24; launch a 24; pop";
  record("push step; pop;" + repeated(500, two) + "launch end 24");
  CHECK(per_step() == "launch a: 2\n");
  CHECK(contains(steps_text(), "One step has 1 to 3 launches."));
  CHECK(contains(steps_text(), "The usual step is the median of the first 256 steps"));
  record_as("longer.db", "push step; pop;" + repeated(900, two) + "launch end 24");
  CHECK(status_against("longer.db", "app.db") == 0);
}

TEST_CASE_FIXTURE(Scratch, "a label or a region is the same after its line moves") {
  for (const auto& [before, after] : {std::pair<std::string, std::string>("f.cpp::", "::Flux"),
                                      {"f.cpp:", ""},
                                      {"Flux%20(f.hpp%20L", ")"},
                                      {"flux_line_", ""},
                                      {"f.cu_", "_flux"}}) {
    CAPTURE(before);
    const auto label = [&, start = before, end = after](int line) { return start + std::to_string(line) + end; };
    // The first kernel moves to the second's old line.
    for (const auto& [database, line] : {std::pair("old.db", 90), {"new.db", 100}}) {
      std::filesystem::remove(database);
      record_as(database, "repeat 4 { push main.cpp::" + std::to_string(line) + "::Step; launch " + label(line) +
                              " 24; repeat 2 { launch " + label(line + 10) + " 600 }; pop }");
    }
    const Result result = run(kstat({"check", "new.db", "--baseline", "old.db", "--steps", "main.cpp::90::Step",
                                     "--only", "mechanism", "--strict"}));
    CHECK_MESSAGE(result.status == 0, result.out, result.err);
    CHECK(json_rows({"diff", "old.db", "new.db"}, "steps").empty());
    CHECK(contains(must(kstat({"diff", "old.db", "new.db"})).out, "2 unchanged"));
  }
  record_as("2.db", "repeat 4 { push step; launch flux2 24; pop }");
  record_as("3.db", "repeat 4 { push step; launch flux3 24; pop }");
  CHECK(json_rows({"diff", "2.db", "3.db"}, "steps").size() == 2);
}

TEST_CASE("counts by entry add up, and their text reads back") {
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::uint64_t> expected(random() % 12);
    EntryCounts counts;
    for (auto left = random() % 6; left > 0; --left) {
      const std::uint64_t first = random() % 14;
      const std::uint64_t end = random() % 14;
      const std::uint64_t count = random() % 3;
      counts.add(first, end, count);
      for (std::uint64_t i = first; i < std::min<std::uint64_t>(end, expected.size()); ++i) expected[i] += count;
    }
    counts.forget_from(expected.size());
    std::vector<std::uint64_t> read;
    for (const auto& [count, entries] : EntryCounts::parse(counts.text()).value().streaks())
      read.insert(read.end(), entries, count);
    CHECK(read == expected);
  }
  for (const char* bad :
       {"x", "1x", "1x0", " 1", "1  2", "1 ", "-1", "1x2x3", "1x18446744073709551615", "99999999999999999999"})
    CHECK_MESSAGE(!EntryCounts::parse(bad).has_value(), bad);
}

}  // namespace
}  // namespace kstat::test
