#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "job.hpp"
#include "support/text.hpp"

namespace kstat::test {
namespace {

// Rank r launches its kernel r + 1 times.
Words save_job(std::uint32_t ranks) {
  Words files;
  for (std::uint32_t rank = 0; rank < ranks; ++rank) {
    rank_sample(rank).launch("flux", host_site(64), rank + 1).save(files.emplace_back(rank_file(rank)));
  }
  return files;
}

std::string launches(const Words& files) { return labelled(exported(files), "flux").at("launches"); }

// What a terminal receives from the command.
std::string on_terminal(const Words& command, const std::string& term) {
  std::string line;
  for (const std::string& word : command) line += shell_quoted(word) + ' ';
  return must({"script", "--quiet", "--return", "--command", line, "/dev/null"}, {"TERM=" + term, "SHELL=/bin/sh"}).out;
}

TEST_CASE("merge keeps each rank's counts, and leaves its inputs as they are") {
  const Scratch scratch;
  const Words files = save_job(3);
  const std::string first = read_file(files[0]);
  const Result result = must(kstat(Words{"merge", "-o", "all.db"} + files));
  CHECK(result.out.empty());
  CHECK(result.err == "kstat: saved 3 runs with 1 kernel; next: kstat report all.db\n");
  CHECK(must({"sqlite3", "-init", "/dev/null", "all.db",
              "SELECT rank, launches FROM counts JOIN runs ON id = run ORDER BY rank"})
            .out == "0|1\n1|2\n2|3\n");
  CHECK(files_in() == Words{"all.db"} + files);
  CHECK((read_file(files[0]) == first));
}

TEST_CASE("merge writes the same bytes for any order and grouping of the files") {
  const Scratch scratch;
  std::mt19937 random(1);
  const Words job = save_job(6);
  must(kstat(Words{"merge", "-o", "flat"} + job));
  for (int round = 0, made = 0; round < 5; ++round) {
    Words files = job;
    while (files.size() > 1) {
      std::shuffle(files.begin(), files.end(), random);
      const auto group = files.begin() + static_cast<long>(random() % (files.size() - 1));
      const std::string name = "step" + std::to_string(++made);
      must(kstat(Words{"merge", "-o", name} + Words(group, files.end())));
      *group = name;
      files.erase(group + 1, files.end());
    }
    CHECK((read_file(files.front()) == read_file("flat")));
  }
}

TEST_CASE("a run that is given twice counts once, with a notice") {
  const Scratch scratch;
  save_job(2);
  must(kstat({"merge", ".", "-o", "all.db"}));
  CHECK(contains(must(kstat({"report", "all.db", rank_file(1)})).err, "1 run given more than once, and counted once"));
  const Result again = must(kstat({"merge", ".", "-o", "all.db"}));
  CHECK(contains(again.err, "2 runs given more than once"));
  CHECK(contains(again.err, "all.db as all.db.1"));
  CHECK(launches({"all.db", "all.db.1", "."}) == "3");
}

TEST_CASE("among more files than may be open, one that is cut short is named, and --keep-going reads the rest") {
  const Scratch scratch;
  save_job(100);
  std::filesystem::resize_file(rank_file(41), 5000);
  const Words command = Words{"prlimit", "--nofile=32"} + kstat({"merge", ".", "-o", "all"});
  const Result stopped = run(command);
  CHECK(stopped.status == 2);
  CHECK(stopped.err == "kstat: ./app.rank41.db: damaged (cut short); --keep-going reads the rest\n");
  CHECK(files_in().size() == 100);

  const Result rest = must(command + Words{"--keep-going", "--all-gaps"});
  CHECK(contains(rest.err, "./app.rank41.db: damaged (cut short); left out"));
  CHECK(contains(rest.err, "No data from 1 of 100 ranks; the first is rank 41."));
  CHECK(launches({"all"}) == std::to_string(5050 - 42));
}

TEST_CASE("files that cannot be read are named in the order given, though a later one fails sooner") {
  const Scratch scratch;
  Sample large;
  for (int i = 0; i < 2000; ++i) large.launch("k" + std::to_string(i), std::nullopt, 1);
  large.save("slow.db");
  must({"sqlite3", "-init", "/dev/null", "slow.db", "UPDATE counts SET kernel = 0 WHERE rowid = 2000"});
  const Words command = kstat(Words{"merge", "-o", "all", "slow.db", "absent.db"} + save_job(1));
  CHECK(run(command).err == "kstat: slow.db: damaged (a count's kernel is missing); --keep-going reads the rest\n");
  CHECK(contains(must(command + Words{"--keep-going"}).err, "missing); left out\nkstat: absent.db: no such file"));
}

TEST_CASE("--keep-going passes over an empty folder, and fails if nothing is left") {
  const Scratch scratch;
  save_job(1);
  std::filesystem::create_directory("none");
  CHECK(launches({"none", rank_file(0), "--keep-going"}) == "1");
  const Result result = run(kstat({"merge", "none", "missing.db", "--keep-going", "-o", "all.db"}));
  CHECK(result.status == 2);
  CHECK(contains(result.err, "none of the files could be read"));
  CHECK(!std::filesystem::exists("all.db"));
}

TEST_CASE("merging runs with different fence settings is said") {
  const Scratch scratch;
  save_job(1);
  Sample fenced = rank_sample(1);
  fenced.launch("flux", host_site(64), 1).run().fenced = true;
  fenced.save(rank_file(1));
  CHECK(contains(must(kstat({"merge", ".", "-o", "all"})).err, "The runs differ in KSTAT_FENCE"));
  CHECK(contains(must(kstat({"report", "all"})).out, "The runs differ in KSTAT_FENCE"));
  CHECK(labelled(exported({"all"}), "flux").at("fenced").empty());
}

TEST_CASE("merge refuses an output that it cannot write, before it reads anything") {
  const Scratch scratch;
  for (const auto& [arguments, cause] :
       std::map<Words, std::string>{{{}, "-o OUT"},
                                    {{"-o", "-"}, "-o OUT"},
                                    {{"-o", "."}, "not a regular file"},
                                    {{"-o", "no/all.db"}, "No such file or directory"}}) {
    const Result result = run(kstat(Words{"merge", "missing.db"} + arguments));
    CHECK(result.status == 2);
    CHECK(contains(result.err, cause));
  }
  CHECK(files_in().empty());
}

TEST_CASE("a merge that runs out of room leaves the earlier output, and nothing else") {
  const Scratch scratch;
  const Words files = save_job(2);
  write_file("all", "earlier");
  const Result result =
      run(Words{"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=8192"} + kstat({"merge", ".", "-o", "all"}));
  CHECK(result.status == 2);
  CHECK(contains(result.err, "cannot write " + scratch.path("all")));
  CHECK(read_file("all") == "earlier");
  CHECK(files_in() == Words{"all"} + files);
}

TEST_CASE("merge shows progress on a terminal, and erases it before each message") {
  const Scratch scratch;
  save_job(3);
  write_file(rank_file(3), "");
  const Words command = kstat({"merge", ".", "-o", "all", "--keep-going"});
  const std::string shown = on_terminal(command, "xterm");
  CHECK(contains(shown, "kstat: reading 4 files [#######.......................] 25%\r\x1b[K"));
  CHECK(contains(shown, "%\r\x1b[Kkstat: ./app.rank3.db: the file is empty; left out\r\n"));
  CHECK(!contains(on_terminal(command, "dumb"), "reading"));
  CHECK(!contains(must(command).err, "reading"));
}

}  // namespace
}  // namespace kstat::test
