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
    CHECK(run(kstat({"check", "new.db", "--baseline", "old.db"})).status == 1);
    CHECK(run(kstat({"check", "new.db", "--baseline", "old.db", "--only", "mechanism"})).status == 0);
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
    CHECK(contains(gate().out, "Passed: 1 kernel and the time step checked against old.db"));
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
  const Words only_steps{"check", "new.db", "--baseline", "old.db", "--steps", "step", "--only", "steps"};
  CHECK(run(kstat(only_steps)).status == 0);
  CHECK(run(kstat(only_steps + Words{"--strict"})).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "a lock holds the step, and the check finds it with no option") {
  const std::string output = "push write; copy Host b Host a 8; fence w; pop;";
  const auto events = [&](int rounds, const std::string& more) {
    return "repeat " + std::to_string(rounds) + " { " + loop(3, more) + ';' + loop(1, output + more) + " }";
  };
  record_as("old.db", events(4, ""));
  must(kstat({"check", "old.db", "--accept"}));
  const auto against_lock = [&](int rounds, const std::string& more) {
    std::filesystem::remove("new.db");
    record_as("new.db", events(rounds, more));
    const Result result = run(kstat({"check", "new.db"}));
    CHECK(result.status == run(kstat({"check", "new.db", "--baseline", "old.db"})).status);
    CHECK(result.status == run(kstat({"check", "new.db", "--steps", "step"})).status);
    return result.out;
  };
  for (const int rounds : {2, 4, 9}) {
    CHECK(contains(against_lock(rounds, ""), "Passed: 1 kernel and the time step checked"));
    const std::string failed = against_lock(rounds, "push task; fence f; pop;");
    CHECK(contains(failed, "Failed: a step has 2 fences"));
    CHECK(contains(failed, "+ fence f: 1 → 2, in the region \"task\""));
    CHECK(contains(must(kstat({"diff", "kstat.lock", "new.db"})).out, "+ fence f: 1 → 2"));
  }
  CHECK(contains(run(kstat({"check", "new.db", "--steps", "write"})).err,
                 "kstat.lock: it holds no step of the region 'write'"));
}

TEST_CASE_FIXTURE(Scratch,
                  "against a lock, a task's fence fails with its region, though another thread runs it in some steps") {
  record_as("old.db", loop(8, "threads 1 { push task; launch b 24; pop };"));
  must(kstat({"check", "old.db", "--accept"}));
  record_as("new.db", "repeat 4 { " + loop(1, "threads 1 { push task; launch b 24; pop };") + ';' +
                          loop(1, "threads 1 { push task; launch b 24; fence g; pop };") + " }");
  const Result result = run(kstat({"check", "new.db"}));
  CHECK(result.status == 1);
  CHECK_MESSAGE(contains(result.out, "+ fence g: 0 → 0.571, in the region \"task\""), result.out);
}

TEST_CASE_FIXTURE(Scratch, "a step that no region marks is an estimate, whose gain is only a warning") {
  record_as("old.db", "repeat 9 { launch a 24; fence f }");
  record_as("new.db", "repeat 9 { launch a 24; fence f; fence g }");
  const Words check{"check", "new.db", "--baseline", "old.db"};
  CHECK(run(kstat(check)).status == 0);
  CHECK(severity_in_csv(check, "step-gains") == "warning");
  CHECK(severity_of_gap(check, "no-step") == "note");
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
