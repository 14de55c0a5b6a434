#include <algorithm>

#include "harness/gaps.hpp"
#include "harness/profiles.hpp"
#include "jobs.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Scratch, "the run and the report name each worker that launched kernels and saved none") {
  const Result result = must(under_kstat(job("workers")));
  const std::string report = must(kstat({"report", "app.db", "--all-gaps"})).out;
  const Words lines = lines_of(result.err);
  REQUIRE(lines.size() == 7);
  for (const std::string& text : {lines[5], report}) {
    CHECK(contains(text, "3 processes launched kernels and saved none"));
    for (std::size_t i = 0; i < 4; ++i) {
      CHECK(contains(text, "guest_job " + split(lines[i], ' ').at(1) + " on") == (i != 0));
    }
  }
  CHECK_FALSE(contains(report, "Nothing to tune"));
  for (const char* command : {"steps", "study"}) {
    const Result other = must(kstat({command, "app.db", "--all-gaps"}));
    CHECK_MESSAGE(contains(other.out + other.err, "3 processes launched kernels and saved none"), command);
  }
  CHECK(run(kstat({"check", "app.db", "--baseline", "app.db", "--strict"})).status == 1);
}

Words checking(const Words& files) { return Words{"check", "--max-closure-size", "4096"} + files; }

TEST_CASE_FIXTURE(Scratch, "with the library loaded by hand, a parent's file says that its workers are missing") {
  must(job("workers"), recording());
  CHECK(contains(must(kstat({"report", "app.db", "--all-gaps"})).out, "no data from 3 workers that launched kernels"));
  check_strict_gap(checking({"app.db"}), "incomplete-run");
  const std::string all = must(kstat({"report", ".", "--all-gaps"})).out;
  CHECK(contains(all, "3 processes launched kernels and saved none"));
  CHECK_FALSE(contains(all, "no data from"));
}

TEST_CASE_FIXTURE(Scratch, "a run is whole with the files of all its workers, and of theirs") {
  record("launch a 24; fork { }; fork { launch b 24; fork { launch c 24; finalize }; finalize }");
  Words files = files_in();
  REQUIRE(files.size() == 3);
  check_no_gap(checking(files), "incomplete-run");
  files.erase(files.begin() + (files.front() == "app.db" ? 1 : 0));
  check_strict_gap(checking(files), "incomplete-run");
}

TEST_CASE_FIXTURE(Scratch, "a run is incomplete without a worker that exec started, until a later run replaces it") {
  Child parent(driver("init; launch a 24; touch ready; await stop; finalize"), recording());
  wait_until([] { return fs::exists("ready"); });
  run_script("init; launch b 24; finalize");
  write_file("stop", "");
  REQUIRE(parent.wait().status == 0);
  check_strict_gap(checking({"app.db"}), "incomplete-run");
  check_no_gap(checking({"."}), "incomplete-run");
  must(kstat({"merge", "app.db", "-o", "merged"}));
  check_strict_gap(checking({"merged"}), "incomplete-run");
  check_no_gap(checking({"merged", "."}), "incomplete-run");
  run_script("init; launch a 24; finalize");
  check_no_gap(checking({"app.db"}), "incomplete-run");
}

TEST_CASE_FIXTURE(Scratch, "a worker has snapshots of its own") {
  const Child child(driver("init; fork { launch a; launch a; await stop }"),
                    recording({"KSTAT_DB=%p.db", "KSTAT_FLUSH=0.01"}));
  wait_until([] {
    const Words files = files_in();
    return std::any_of(files.begin(), files.end(), [](const std::string& name) {
      return contains(name, ".db") && Recording(name).launches() == 2;
    });
  });
  write_file("stop", "");
}

// `variables` name the launcher's rank variable first. A wrapper such as `kstat run` may come before each rank.
void run_ranks(int ranks, const Words& variables, const Words& wrapper = {}) {
  for (int rank = 0; rank < ranks; ++rank) {
    Words own = variables;
    own.front() += '=' + std::to_string(rank);
    must(wrapper + driver("init; launch a 24; finalize"), recording(own));
  }
}

TEST_CASE_FIXTURE(Scratch, "a smaller job moves aside the files of an earlier job's higher ranks") {
  Words wrapper;
  SUBCASE("by hand") {}
  SUBCASE("under kstat run") { wrapper = under_kstat({}); }
  run_ranks(4, {"PMI_RANK", "PMI_SIZE=4"}, wrapper);
  run_ranks(2, {"PMI_RANK", "PMI_SIZE=2"}, wrapper);
  CHECK(files_in() ==
        Words{"app.rank0.db", "app.rank0.db.1", "app.rank1.db", "app.rank1.db.1", "app.rank2.db.1", "app.rank3.db.1"});
  must(kstat(checking({".", "--strict"})));
  check_strict_gap(checking({".", "app.rank2.db.1", "app.rank3.db.1"}), "mixed-jobs");
}

TEST_CASE_FIXTURE(Scratch, "a job of one rank moves aside all the files of an earlier job") {
  run_ranks(2, {"PMI_RANK", "PMI_SIZE=2"});
  run_ranks(1, {"PMI_RANK", "PMI_SIZE=1"});
  CHECK(files_in() == Words{"app.db", "app.rank0.db.1", "app.rank1.db.1"});
}

TEST_CASE_FIXTURE(Scratch, "a finished rank of a job that is still running stays in place") {
  run_ranks(3, {"PMI_RANK", "PMI_SIZE=3"});
  must({"sqlite3", "app.rank0.db", "UPDATE runs SET ending = 'running', host = 'elsewhere'"});
  run_ranks(2, {"PMI_RANK", "PMI_SIZE=2"});
  CHECK(fs::exists("app.rank2.db"));
}

TEST_CASE_FIXTURE(Scratch, "jobs of one rank each may share a folder") {
  for (const std::string step : {"0", "1"})
    run_ranks(1, {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS=1", "SLURM_JOB_ID=5", "SLURM_STEP_ID=" + step, "KSTAT_DB=./"});
  must(kstat(checking({".", "--strict"})));
}

TEST_CASE_FIXTURE(Scratch, "ranks of an earlier job that stay in place fail --strict") {
  SUBCASE("the launcher names the job, and gives no size") {
    run_ranks(3, {"PMIX_RANK", "PMIX_NAMESPACE=first"});
    run_ranks(2, {"PMIX_RANK", "PMIX_NAMESPACE=second"});
  }
  SUBCASE("each process has a name of its own") {
    run_ranks(3, {"PMI_RANK", "PMI_SIZE=3", "KSTAT_DB=./"});
    run_ranks(2, {"PMI_RANK", "PMI_SIZE=2", "KSTAT_DB=./"});
  }
  SUBCASE("a rank of the later job saved nothing") {
    run_ranks(2, {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS=2", "SLURM_JOB_ID=5", "SLURM_STEP_ID=0"});
    run_ranks(1, {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS=2", "SLURM_JOB_ID=5", "SLURM_STEP_ID=1"});
  }
  SUBCASE("the later run has no launcher") {
    run_ranks(2, {"PMI_RANK", "PMI_SIZE=2"});
    run_script("init; launch a 24; finalize");
  }
  SUBCASE("only their times tell") {
    for (const std::uint32_t rank : {0U, 1U}) {
      Sample sample(rank + 1);
      sample.launch("a", host_site(8), 1).run().rank = rank;
      sample.run().start_ns = rank == 0 ? 60'000'000'000 : 1;
      sample.run().duration_ns = 1'000'000'000;
      sample.save(std::to_string(rank) + ".db");
    }
  }
  check_strict_gap(checking({"."}), "mixed-jobs");
}

TEST_CASE_FIXTURE(Scratch, "jobs of several sizes under one kstat run are whole") {
  const char* const jobs =
      R"(for n in 3 2; do for r in $(seq 0 $((n - 1))); do PMI_RANK=$r PMI_SIZE=$n "$@"; done; done)";
  must(under_kstat(Words{"sh", "-c", jobs, "sh"} + driver("init; launch a 24; finalize")));
  must(kstat(checking({"app.db", "--strict"})));
}

TEST_CASE_FIXTURE(Scratch, "the last rank is missed if it ends with _exit") {
  must(job("late_descriptor"), recording({"PMI_RANK=0"}));
  must(job("quit"), recording({"PMI_RANK=1"}));
  CHECK(contains(must(kstat({"report", "app.rank0.db", "app.rank1.db", "--all-gaps"})).out,
                 "saved none: rank 1 as guest_job"));
  CHECK_FALSE(contains(must(kstat({"report", "app.rank1.db"})).out, "No kernel was launched"));
}

TEST_CASE_FIXTURE(Scratch, "after a run that records nothing, the earlier database is kept, and cannot pass for it") {
  must(under_kstat(job("late_descriptor")));
  const std::string earlier = read_file("app.db");
  SUBCASE("no Kokkos") { must(under_kstat({"true"})); }
  SUBCASE("no such program") { run(under_kstat({"./absent"})); }
  SUBCASE("ranks") { must(under_kstat({"true"}), {"PMI_RANK=0", "PMI_SIZE=2"}); }
  SUBCASE("off") { must(under_kstat(job("late_descriptor")), {"KSTAT_MODE=off"}); }
  SUBCASE("killed") { run(under_kstat({"sh", "-c", "kill -9 $PPID"})); }
  SUBCASE("no room") {
    const std::string said = must(Words{"prlimit", "--fsize=8192"} + under_kstat(job("late_descriptor"))).err;
    CHECK(contains(lines_of(said).back(), "nothing was saved"));
    CHECK(contains(lines_of(said).back(), "too large"));
    CHECK_FALSE(contains(said, "usual reasons"));
  }
  CHECK(run(kstat({"check", "app.db", "--max-closure-size", "4096"})).status == 2);
  CHECK(read_file("app.db.1") == earlier);
}

TEST_CASE_FIXTURE(Scratch, "no command overwrites its input") {
  fs::create_directory("build");
  fs::copy(job("").front(), "build/app");
  fs::create_symlink("budget.csv", "link.csv");
  write_file("budget.csv", "label,max_closure_size\n*,4096\n");
  must(under_kstat(job("late_descriptor")));
  const auto contents = [] { return read_file("build/app") + read_file("budget.csv") + read_file("app.db"); };
  const std::string before = contents();
  for (const char* line :
       {"check build/app --max-closure-size 9 -o build/app", "check build --max-closure-size 9 -o build/app",
        "check app.db --budget budget.csv -o ./budget.csv", "check app.db --budget budget.csv -o link.csv",
        "lint app.db --exceptions budget.csv -o budget.csv", "report app.db --costs budget.csv -o budget.csv",
        "study app.db --rules budget.csv -o budget.csv", "report app.db --target build/app -o build/app",
        "export app.db -o app.db", "diff app.db build/app -o build/app", "study budget.csv -o budget.csv",
        "explain build/app first -o build/app", "merge build/app -o build/app", "scan build/app -o build/app",
        "tune build/app --threshold 900 -o build/app", "run -o build/app build/app quit",
        "run -o budget.csv cat budget.csv", "run -o app.db cat app.db"}) {
    const Result result = run(kstat(split(line, ' ')));
    CHECK_MESSAGE(result.status == 2, line);
    CHECK_MESSAGE(contains(result.err, "-o would overwrite"), line);
    REQUIRE_MESSAGE(contents() == before, line);
  }
  CHECK(run(kstat({"run", "build/app", "quit"}), {"KSTAT_DB=build/%e"}).status == 2);
  CHECK(contents() == before);
}

TEST_CASE_FIXTURE(Scratch, "a rank and its count come from one launcher") {
  const Words step{"SLURM_STEP_NUM_TASKS=1", "SLURM_PROCID=0", "SLURM_STEP_ID=0"};
  for (const auto& [variables, name] : {std::pair{Words{"PMIX_RANK=1"}, "app.rank1.db"},
                                        {Words{"PMIX_RANK=0", "PMIX_NAMESPACE=prterun-node-7@1"}, "app.rank0.db"},
                                        {Words{"PMIX_RANK=0", "PMIX_NAMESPACE=slurm.pmix.12.0"}, "app.db"},
                                        {Words{"PALS_RANKID=2", "PMI_SIZE=1"}, "app.rank2.db"}}) {
    run_script("init; launch a; finalize", step + variables);
    CHECK(files_in() == Words{name});
    fs::remove(name);
  }
}

TEST_CASE_FIXTURE(Scratch, "short threads do not use up the timeline") {
  const Recording saved = record("repeat 20000 { threads 1 { launch a } }", {"KSTAT_MODE=full"});
  CHECK(saved.oddities().count(note::events_past_limit) == 0);
  CHECK(read_profile("app.db", Timelines::read).runs.begin()->second.events.size() == 20'000);
}

}  // namespace
}  // namespace kstat::test
