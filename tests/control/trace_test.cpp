#include <doctest/doctest.h>

#include <random>

#include "driving/drive.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// SQLite refuses JSON that is not whole. `e` has one row for each event, with its times in nanoseconds.
std::string ask_trace(const std::string& query) {
  must(kstat({"export", "app.db", "--format", "trace", "-o", "trace.json"}));
  const std::string table =
      "CREATE TABLE e AS SELECT value ->> 'tid' AS track, value ->> 'cat' AS kind, value ->> 'name' AS name, value -> "
      "'args' AS args, "
      "round(1000 * (value ->> 'ts')) AS start, round(1000 * (value ->> 'ts')) + round(1000 * (value ->> 'dur')) AS "
      "end "
      "FROM json_each(readfile('trace.json'), '$.traceEvents') WHERE value ->> 'ph' <> 'M';";
  return must({"sqlite3", "-init", "/dev/null", ":memory:", table + query}).out;
}

const std::string overlaps =
    "SELECT count(*) FROM e a, e b WHERE a.track = b.track AND a.start < b.start AND b.start < a.end AND a.end < b.end";

TEST_CASE_FIXTURE(Scratch,
                  "a trace has kernels with their static info, regions, sections, fences, deep copies and markers") {
  must({build_path("tests/control/observed")}, recording({"KSTAT_MODE=full"}));
  CHECK(ask_trace("SELECT kind, name FROM e WHERE name NOT LIKE 'Kokkos::%' ORDER BY start") ==
        "allocation|allocate from in Host\nallocation|allocate to in Host\n"
        "marker|begin\nregion|step\nkernel|large\nkernel|large\nregion|own\nkernel|small\nsection|A\nsection|B\nkernel|"
        "late\n"
        "marker|end\ndeep_copy|deep_copy from → to\nfence|wait\n");
  CHECK(
      ask_trace(
          "SELECT args ->> 'functor_size', args ->> 'mechanism', args ->> 'iterations', args ->> 'first_launch' FROM e "
          "WHERE name IN ('large', 'late')") == "40000|global|7|1\n40000|global|7|\n16|argument|1|\n");
  CHECK(ask_trace("SELECT args ->> 'bytes' FROM e WHERE kind = 'deep_copy'") == "800\n");
  CHECK(ask_trace("SELECT args ->> 'bytes' FROM e WHERE name = 'allocate to in Host'") == "800\n");
  CHECK(ask_trace("SELECT count(DISTINCT track) FROM e") == "3\n");
  CHECK(ask_trace(overlaps) == "0\n");
}

TEST_CASE_FIXTURE(Scratch, "a trace gives each launch's instance, and its GPU") {
  record("work a 24 1 cuda1; work a 24 1 cuda7@2", {"KSTAT_MODE=full"});
  CHECK(ask_trace("SELECT args ->> 'instance', args ->> 'gpu' FROM e ORDER BY start") == "1|\n7|2\n");
}

TEST_CASE("random events, misnested ones included, give a trace that nests and has every launch") {
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    const Scratch scratch;
    std::string events = "create 0 s0; create 1 s1; create 2 s2";
    for (int i = 0; i < 300; ++i) {
      const std::string n = std::to_string(random() % 3);
      const Words choices{"push r" + n,
                          "pop",
                          "pop",
                          "launch k" + n + " 24",
                          "begin " + n + " b",
                          "end " + n,
                          "size " + n + " 8",
                          "start " + n,
                          "stop " + n,
                          "own o",
                          "pause",
                          "resume",
                          "resume"};
      events += "; " + choices[random() % choices.size()];
    }
    const Recording recorded = record(events, {"KSTAT_MODE=full"});
    CHECK(ask_trace(overlaps) == "0\n");
    CHECK(ask_trace("SELECT count(*) FROM e WHERE kind = 'kernel'") == std::to_string(recorded.launches()) + '\n');
  }
}

TEST_CASE_FIXTURE(Scratch, "a full timeline says so, and the counts stay exact") {
  const Recording recorded = record("repeat 1100000 { launch a }", {"KSTAT_MODE=full", "KSTAT_FLUSH=0"}, 1);
  CHECK(contains(recorded.said.at(0), "the timeline is full"));
  CHECK(recorded.launches() == 1'100'000);
  CHECK(recorded.run().events.size() == 1'048'576);
  CHECK(contains(must(kstat({"report", "app.db"})).out, "51,424 events past the timeline's limit"));
}

TEST_CASE_FIXTURE(Scratch, "merge keeps timelines, any label stays text, and a run without one says how to get it") {
  Sample().launch("a", std::nullopt, 1).save("fast.db");
  const Result refused = run(kstat({"export", "fast.db", "--format", "trace", "-o", "trace.json"}));
  CHECK(refused.status == 2);
  CHECK(contains(refused.err, "KSTAT_MODE=full"));
  CHECK(files_in() == Words{"fast.db"});
  record("launch %22%5c%ff; push %22%0a; pop", {"KSTAT_MODE=full"});
  must(kstat({"merge", "app.db", "fast.db", "-o", "app.db"}));
  CHECK(ask_trace("SELECT name FROM e") == "\"\\\uFFFD\n\"\\n\n");
}

}  // namespace
}  // namespace kstat::test
