#include <doctest/doctest.h>

#include <memory>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;
namespace fs = std::filesystem;

namespace {

constexpr const char* one_launch = "init; launch a; finalize";

// The file that a line names after "saving to".
std::string place_in(const std::string& line) {
  const std::size_t start = line.find("saving to ");
  REQUIRE(start != std::string::npos);
  return split(line.substr(start), ' ').at(2);
}

std::string host_and_pid(const Run& run) { return run.host + '.' + std::to_string(run.pid.value_or(0)); }

}  // namespace

TEST_CASE_FIXTURE(Scratch, "the default name holds the program, host and process, also inside a given folder") {
  fs::create_directory("out");
  for (const auto& [value, folder] : {std::pair{"", "."}, {"out", "out"}, {"out/", "out"}}) {
    CHECK(run_script(one_launch, {std::string("KSTAT_DB=") + value}).empty());
    const fs::path file = fs::path(folder) / files_in(folder).at(0);
    CHECK(file.filename() == "kstat.library_driver." + host_and_pid(Recording(file).run()) + ".db");
    fs::remove(file);
  }
}

TEST_CASE_FIXTURE(Scratch, "placeholders are filled, and any other % stays") {
  run_script(one_launch, {"KSTAT_DB=%e-%r-%h.%p-%%p-%x-%", "PMI_RANK=7"});
  const std::string name = files_in().at(0);
  CHECK(name == "library_driver-7-" + host_and_pid(Recording(name).run()) + "-%p-%x-%");
}

TEST_CASE_FIXTURE(Scratch, "a path may have spaces, %, ?, # and any letters") {
  fs::create_directory("a %p?b#ü");
  fs::current_path("a %p?b#ü");
  const std::string name = "file:結果 100%20?mode=ro#1.db";
  CHECK(run_script(one_launch, {"KSTAT_DB=" + name}).empty());
  CHECK(files_in() == Words{name});
  CHECK(Recording(name).launches() == 1);
}

TEST_CASE_FIXTURE(Scratch, "ranks that share KSTAT_DB get a file each, under every launcher") {
  for (const std::string variable : {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "MV2_COMM_WORLD_RANK",
                                     "SLURM_PROCID", "FLUX_TASK_RANK", "PALS_RANKID"}) {
    CAPTURE(variable);
    for (const std::string rank : {"0", "1"}) CHECK(run_script(one_launch, {(variable + '=').append(rank)}).empty());
    CHECK(files_in() == Words{"app.rank0.db", "app.rank1.db"});
    CHECK(Recording("app.rank1.db").run().rank == 1U);
    for (const std::string& name : files_in()) fs::remove(name);
  }
}

TEST_CASE_FIXTURE(Scratch, "a launcher's rank outranks the scheduler's, and a lone process keeps the plain name") {
  for (const auto& [variables, name] : {std::pair{Words{"SLURM_PROCID=0", "OMPI_COMM_WORLD_RANK=5"}, "app.rank5.db"},
                                        {Words{"OMPI_COMM_WORLD_RANK=0", "OMPI_COMM_WORLD_SIZE=1"}, "app.db"},
                                        {Words{"SLURM_PROCID=0", "SLURM_JOB_ID=12"}, "app.db"},
                                        {Words{"PMI_RANK=../x"}, "app.db"}}) {
    run_script(one_launch, variables);
    CHECK(files_in() == Words{name});
    fs::remove(name);
  }
}

TEST_CASE_FIXTURE(Scratch, "an earlier file is kept under another name, whatever it holds") {
  write_file("app.db", "my notes");
  CHECK(contains(record("launch first", {}, 1).said[0], "app.db.1"));
  CHECK(contains(record("launch second", {}, 1).said[0], "app.db.2"));
  CHECK(read_file("app.db.1") == "my notes");
  CHECK(Recording("app.db.2").launches("first") == 1);
  CHECK(Recording("app.db").launches("second") == 1);
}

TEST_CASE_FIXTURE(Scratch, "processes that run at once under one name get a file each") {
  std::vector<std::unique_ptr<Child>> children;
  for (const std::string name : {"a", "b", "c", "d"}) {
    children.push_back(std::make_unique<Child>(
        driver(("init; launch " + name).append("; touch ").append(name).append("; await go; sleep 30; finalize")),
        recording({"KSTAT_FLUSH=0.01"})));
    wait_until([&] { return fs::exists(name); });
  }
  write_file("go", "");
  for (const auto& child : children) CHECK(lines_of(child->wait().err).size() <= 1);
  Counts all;
  for (const std::string& name : files_in()) {
    if (!contains(name, ".db")) continue;
    CHECK(Recording(name).run().ending == Ending::finalized);
    for (const auto& [key, count] : Recording(name).launches_by_region()) all[key] += count;
  }
  CHECK(all == Counts{{":a", 1}, {":b", 1}, {":c", 1}, {":d", 1}});
}

TEST_CASE_FIXTURE(Scratch, "a place that cannot be written is said at the start, with the fallback") {
  fs::create_directory("locked");
  fs::permissions("locked", fs::perms::owner_read | fs::perms::owner_exec);
  must({"mkfifo", "pipe"});
  for (const auto& [database, cause] : {std::pair<std::string, std::string>{"missing/app.db", "No such file"},
                                        {"locked/app.db", "Permission denied"},
                                        {"pipe", "not a regular file"},
                                        {std::string(300, 'n'), "too long"}}) {
    const std::string setting = "KSTAT_DB=" + database;
    CAPTURE(setting);
    // Nothing can be said once stderr is broken.
    const Words said = run_script("unprivileged; init; stderr broken { launch a; finalize }", {setting});
    REQUIRE(said.size() == 1);
    CHECK(contains(said[0], cause));
    CHECK(fs::path(place_in(said[0])).parent_path() == path());
    CHECK(Recording(place_in(said[0])).launches() == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "TMPDIR is the fallback when the current folder is read-only or gone") {
  fs::create_directory("locked");
  fs::create_directory("gone");
  fs::permissions("locked", fs::perms::owner_read | fs::perms::owner_exec);
  for (const std::string start : {"unprivileged; chdir locked;", "chdir gone; remove ../gone;"}) {
    const Words said = run_script(start + one_launch, {"TMPDIR=" + path()});
    REQUIRE(said.size() == 1);
    CHECK(fs::path(place_in(said[0])).parent_path() == path());
    CHECK(Recording(place_in(said[0])).launches() == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "a folder that goes away during the run costs no launch") {
  fs::create_directory("out");
  const Words said =
      run_script("init; launch a; remove out/app.db; remove out; launch a; finalize", {"KSTAT_DB=out/app.db"});
  REQUIRE(said.size() == 1);
  CHECK(Recording(place_in(said[0])).launches() == 2);
}

TEST_CASE_FIXTURE(Scratch, "a snapshot that is deleted is written again") {
  CHECK(record("launch a; await app.db; remove app.db; await app.db", {"KSTAT_FLUSH=0.2"}).launches() == 1);
}

TEST_CASE_FIXTURE(Scratch, "when the disk fills up the last good snapshot survives") {
  for (const auto& [fault, cause] : {std::pair{"refuse space", "full"}, {"file_limit 8192", "too large"}}) {
    Child child(driver(std::string("init; launch a; await go; ") + fault + "; launch b; await stop; finalize"),
                recording({"KSTAT_FLUSH=0.02"}));
    wait_for_launches("app.db", 1);
    write_file("go", "");
    wait_until([&] { return !child.err_so_far().empty(); });
    write_file("stop", "");
    const Result result = child.wait();
    CHECK(result.status == 0);
    CHECK(result.out == "done\n");
    const Words said = lines_of(result.err);
    REQUIRE(said.size() == 2);
    CHECK(contains(said[0], "will try again"));
    CHECK(contains(said[1], cause));
    CHECK(Recording("app.db").launches_by_region() == Counts{{":a", 1}});
    CHECK(files_in() == Words{"app.db", "go", "stop"});
    for (const std::string& name : files_in()) fs::remove(name);
  }
}

TEST_CASE_FIXTURE(Scratch, "saving resumes when there is space again") {
  Child child(driver("file_limit 8192; init; launch a; await go; file_limit; await app.db; launch a; finalize"),
              recording({"KSTAT_FLUSH=0.01"}));
  wait_until([&] { return !child.err_so_far().empty(); });
  write_file("go", "");
  CHECK(lines_of(child.wait().err).size() == 1);
  CHECK(Recording("app.db").launches() == 2);
}

TEST_CASE_FIXTURE(Scratch, "a file system may lack locks and hard links") {
  record("launch earlier");
  const std::string script = "refuse locks; refuse links; init; launch a; await app.db.1; sleep 50; launch a; finalize";
  CHECK(run_script(script, {"KSTAT_FLUSH=0.01"}).size() == 1);
  CHECK(Recording("app.db").launches("a") == 2);
  CHECK(files_in() == Words{"app.db", "app.db.1"});
}
