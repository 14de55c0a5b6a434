#include <doctest/doctest.h>

#include "steps.hpp"

namespace kstat::test {
namespace {

std::string loop(int steps, const std::string& more = "") {
  return "repeat " + std::to_string(steps) + " { push step; launch a 24; fence f;" + more + " pop }";
}

TEST_CASE("a step that gains anything fails, whatever the number of steps") {
  for (const auto& [more, verdict, line] :
       {std::tuple("launch a 24;", "2 launches, and had 1 launch", "+ launch a: 1 → 2"),
        std::tuple("fence g;", "2 fences, and had 1 fence", "+ fence g: 0 → 1"),
        std::tuple("copy Host b Host a 8;", "1 copy, and had 0 copies", "+ copy a → b: 0 → 1"),
        std::tuple("push in; allocate Host x 8; pop;", "1 allocation, and had 0 allocations",
                   "+ allocation x: 0 → 1")}) {
    const Scratch scratch;
    record_as("old.db", loop(20));
    record_as("new.db", loop(4, more));
    const Result result = gate();
    CHECK(result.status == 1);
    CHECK(contains(result.out, std::string("Failed: a step has ") + verdict));
    CHECK(contains(result.out, line));
    CHECK(parse_csv(gate({"--format", "csv"}).out).at(0).at("fault") == "step-gains");
    CHECK(contains(gate({"--format", "github"}).out, "::error"));
    CHECK(contains(must(kstat({"diff", "old.db", "new.db"})).out, line));
    CHECK(json_rows({"diff", "old.db", "new.db"}, "steps").size() == 1);
    CHECK(run(kstat(check_step("old.db", "new.db") + Words{"--strict"})).status == 0);
    CHECK(run(kstat({"check", "new.db", "--baseline", "old.db"})).status == 0);
  }
}

TEST_CASE_FIXTURE(Scratch, "more steps, more set-up and output that falls otherwise are no gain") {
  const auto with_output = [](int rounds, const std::string& more) {
    return "repeat " + std::to_string(rounds) + " { " + loop(3) + ';' + loop(1, "copy Host b Host a 8;" + more) + " }";
  };
  record_as("old.db", with_output(3, "") + ';' + loop(3));
  SUBCASE("those alone") {
    record_as("new.db", loop(1, "allocate Host x 8;") + ';' + with_output(9, ""));
    CHECK(gate({"--strict"}).status == 0);
    CHECK(contains(gate().out, "Passed: 1 kernel and the time step checked."));
  }
  SUBCASE("with a fence more in the steps that have output") {
    record_as("new.db", with_output(9, "fence g;"));
    CHECK(gate().status == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "a gain in only some steps fails, and a rare burst does not hide it") {
  const std::string burst = loop(1, "repeat 30 { allocate Host output 8 };");
  const std::string more = "allocate Host x 8;";
  record_as("old.db", loop(20) + ';' + burst + ';' + loop(19));
  SUBCASE("in every other step") {
    record_as("new.db", "repeat 12 { " + loop(1) + ';' + loop(1, more) + " };" + burst);
  }
  SUBCASE("in the early steps") { record_as("new.db", loop(9, more) + ';' + loop(11) + ';' + burst + ';' + loop(19)); }
  SUBCASE("the burst twice") { record_as("new.db", loop(20) + ';' + burst + ';' + loop(18) + ';' + burst); }
  CHECK(gate().status == 1);
  CHECK(contains(gate().out, "+ allocation "));
}

TEST_CASE_FIXTURE(Scratch, "one program passes against itself, whatever the two runs' lengths") {
  for (const int steps : {12, 19, 30, 47}) {
    std::string events = "repeat 1 { }";
    for (int i = 0; i < steps; ++i) {
      events += ';' + loop(1, std::string(i < 4 ? "allocate Host x 8;" : "") + (i % 10 == 9 ? "launch b 24;" : ""));
    }
    record_as(std::to_string(steps) + ".db", events);
  }
  for (const char* one : {"12.db", "19.db", "30.db", "47.db"}) {
    for (const char* other : {"12.db", "19.db", "30.db", "47.db"}) {
      const Result result = run(kstat(check_step(one, other) + Words{"--strict"}));
      CHECK_MESSAGE(result.status == 0, result.out);
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "work outside the region is named, and fails --strict if it has grown") {
  record_as("old.db", loop(8));
  record_as("new.db", "repeat 8 { " + loop(1) + "; allocate Host x 8 }");
  CHECK(contains(gate().out, "Not checked: work that repeats outside the step's region, which has grown."));
  CHECK(gate().status == 0);
  CHECK(gate({"--strict"}).status == 1);
  record_as("longer.db", "repeat 21 { " + loop(1) + "; allocate Host x 8 }");
  CHECK(run(kstat(check_step("longer.db", "old.db") + Words{"--strict"})).status == 1);
  for (const int steps : {4, 30})
    record_as(std::to_string(steps) + ".db",
              "repeat 50 { fence g }; repeat " + std::to_string(steps) + " { " + loop(1) + "; fence g }");
  CHECK(run(kstat(check_step("4.db", "30.db") + Words{"--strict"})).status == 0);
  CHECK(contains(must(kstat(check_step("new.db", "new.db") + Words{"--strict"})).out,
                 "Not checked: work that repeats outside the step's region."));
}

TEST_CASE_FIXTURE(Scratch, "the gate says what it could not compare") {
  record_as("new.db", loop(5));
  SUBCASE("fences, on an old Kokkos") {
    record_as("old.db", "repeat 5 { push step; launch a 24; pop }", "init 20210225");
    CHECK(contains(gate().out, "Not checked: a step's fences, which Kokkos reports only from 3.5."));
  }
  SUBCASE("steps past the limit on regions") {
    record_as("old.db", loop(5));
    record_as("new.db", loop(5) + "; repeat 70000 { push output_#; pop }");
    CHECK(contains(gate().out, "any steps past the library's limit on regions"));
  }
  SUBCASE("all but launches, in format 1") {
    std::filesystem::copy(source_path("tests/compatibility/format-1/app.db"), "old.db");
    must({"sqlite3", "old.db", "UPDATE regions SET entries = 2"});
    CHECK(contains(gate().out, "a step's fences, copies and allocations, which an older kstat did not record"));
  }
  CHECK(gate().status == 0);
  CHECK(gate({"--strict"}).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "the gate needs no hook, and says that it then checks no mechanism") {
  record_as("old.db", "repeat 5 { push step; launch a; pop }");
  record_as("new.db", "repeat 5 { push step; launch a; launch a; pop }");
  CHECK(gate().status == 1);
  const Result same = run(kstat(check_step("old.db", "old.db")));
  CHECK(same.status == 0);
  CHECK(contains(same.out, "Not checked: the size of 1 kernel compiled without the hook"));
}

TEST_CASE_FIXTURE(Scratch, "a gate with nothing to hold is an error") {
  record_as("old.db", loop(5));
  SUBCASE("the region is gone") { record_as("new.db", "repeat 5 { push advance; launch a 24; pop }"); }
  SUBCASE("there is only set-up") { record_as("new.db", loop(1)); }
  CHECK(gate().status == 2);
  CHECK(contains(gate().err, "new.db: "));
  CHECK(contains(run(kstat({"check", "new.db", "--steps", "step"})).err, "--steps needs --baseline"));
  CHECK(run(kstat({"check", "old.db", "--baseline", "old.db", "--steps", ""})).status == 2);
}

}  // namespace
}  // namespace kstat::test
