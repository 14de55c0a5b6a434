// Every command and format draws on one table of gaps.
#include <doctest/doctest.h>

#include <filesystem>
#include <regex>

#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// A run with nothing to tune, whose one kernel recurs and so marks a time step.
Sample clean_run() {
  Sample sample;
  sample.launch("small", host_site(8), 5);
  return sample;
}

void check_all_commands_name(const std::string& name, const Words& input) {
  INFO(name, " in ", input);
  for (const char* command : {"report", "export", "steps", "study", "explain"}) {
    if (input.size() == 1 || command != std::string("explain"))
      CHECK_MESSAGE(severity_of_gap(Words{command} + input, name) == "warning", command);
  }
  for (const Words& command : {Words{"report"},
                               {"report", "--format", "csv"},
                               {"report", "--format", "html"},
                               {"export"},
                               {"steps"},
                               {"study"},
                               {"study", "--format", "html"},
                               {"lint"},
                               {"merge", "-o", "merged"}}) {
    const Result result = run(kstat(command + input));
    CHECK_MESSAGE(contains(result.out + result.err, "Not checked: "), command);
    const Result whole = run(kstat(command + input + Words{"--all-gaps"}));
    CHECK_MESSAGE(contains(whole.out + whole.err, name + ": "), command);
    CHECK_FALSE(contains(result.out, "Nothing to tune"));
  }
  check_strict_gap(Words{"check", "--max-closure-size", "511"} + input, name);
}

TEST_CASE_FIXTURE(Scratch, "a run that check --strict finds incomplete is so for every command") {
  const std::map<std::string, void (*)(Run&)> faults{
      {"exited without Kokkos::finalize", [](Run& one) { one.ending = Ending::exited; }},
      {"had not ended", [](Run& one) { one.ending = Ending::running; }},
      {"No data from 3 of 4 ranks; the first is rank 0.", [](Run& one) { one.rank = 3; }},
      {"No data from 7 of 8 ranks; the first is rank 1.",
       [](Run& one) {
         one.rank = 0;
         one.notes[note::ranks_in_job] = 8;
       }},
      {"2 launches left out", [](Run& one) { one.notes[note::skipped_launches] = 2; }},
      {"for lack of memory", [](Run& one) { one.notes[note::lost_events] = 1; }}};
  clean_run().save("whole.db");
  CHECK(contains(must(kstat({"report", "whole.db"})).out, "Nothing to tune"));
  CHECK(json_rows({"report", "whole.db"}, "unchecked").empty());
  int count = 0;
  for (const auto& [cause, spoil] : faults) {
    const std::string file = "app" + std::to_string(++count) + ".db";
    Sample sample = clean_run();
    spoil(sample.run());
    sample.save(file);
    CHECK(contains(must(kstat({"report", file, "--all-gaps"})).out, cause));
    check_all_commands_name("incomplete-run", {file});
    CHECK(severity_of_gap({"diff", "whole.db", file}, "incomplete-run") == "warning");
    CHECK(severity_of_gap({"diff", file, "whole.db"}, "incomplete-run") == "warning");
  }
}

TEST_CASE_FIXTURE(Scratch, "a file that --keep-going leaves out is a gap for every command") {
  clean_run().save("whole.db");
  write_file("cut.db", read_file("whole.db").substr(0, 5000));
  check_all_commands_name("unread-file", {"whole.db", "cut.db", "--keep-going"});
  must(kstat({"merge", "whole.db", "cut.db", "--keep-going", "-o", "saved.db"}));
  check_all_commands_name("unread-file", {"saved.db"});
}

TEST_CASE_FIXTURE(Scratch, "one job's programs complete each other's ranks, and another job's do not") {
  Id id = 0;
  const auto save_rank = [&](const std::string& program, std::uint32_t rank) {
    Sample sample(++id);
    sample.launch("small", host_site(8), 5).run().program = program;
    sample.run().rank = rank;
    sample.run().notes[note::ranks_in_job] = 2;
    sample.save(program + std::to_string(rank) + ".db");
  };
  save_rank("air", 0);
  save_rank("sea", 0);
  save_rank("sea", 1);
  const Words check{"check", "--max-closure-size", "511"};
  check_no_gap(check + Words{"air0.db", "sea1.db"}, "incomplete-run");
  check_strict_gap(check + Words{"air0.db", "sea0.db", "sea1.db"}, "incomplete-run");
  CHECK(contains(must(kstat({"report", ".", "--all-gaps"})).out,
                 "No data from 1 of 2 ranks; the first is rank 1. The others ran air."));
}

TEST_CASE_FIXTURE(Scratch, "a damaged binary in a build folder is a gap") {
  std::filesystem::create_directory("build");
  const std::string program = read_file(build_path("examples/bin/simulation"));
  write_file("build/app", program);
  const Words command{"check", "build", "--max-closure-size", "4096"};
  check_no_gap(command, "unread-file");
  write_file("build/other", program.substr(0, 5000));
  check_strict_gap(command, "unread-file");
  must(kstat({"scan", "build", "-o", "saved.db"}));
  check_strict_gap({"check", "saved.db", "--max-closure-size", "4096"}, "unread-file");
}

TEST_CASE("kstat generate gaps and the man page list each gap of the table, and say whether it fails") {
  const std::string table = read_file(source_path("report/model/gaps/kinds.hpp"));
  const std::string list = must(kstat({"generate", "gaps"})).out;
  const std::string man = std::regex_replace(must(kstat({"generate", "man"})).out, std::regex(R"(\\&|\\)"), "");
  const std::regex entry(R"re(\.name = "([a-z-]+)",\s+\.severity = Severity::(\w+))re");
  const std::map<std::string, std::string> fails{
      {"error", "always fails"}, {"warning", "fails --strict"}, {"note", "never fails"}};
  int count = 0;
  for (std::sregex_iterator one(table.begin(), table.end(), entry); one != std::sregex_iterator(); ++one, ++count) {
    const std::string title = one->str(1) + " (" + fails.at(one->str(2)) + ")\n";
    CHECK_MESSAGE(contains(list, "\n  " + title + "    "), title);
    CHECK_MESSAGE(contains(man, "\n.B " + title), title);
  }
  CHECK(count > 40);
  CHECK(contains(man, "A shared library that was not found, other than a GPU vendor(aqs. Remedy: Add each"));
}

}  // namespace
}  // namespace kstat::test
