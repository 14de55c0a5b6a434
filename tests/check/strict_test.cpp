// What a check says that it did not look at.
#include <doctest/doctest.h>
#include <kstat/record.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

Sample kernels(int count, Id run = 1) {
  Sample sample(run);
  for (int i = 0; i < count; ++i) sample.launch('k' + std::to_string(i), host_site(8, 'K' + std::to_string(i)), 1);
  return sample;
}

// The check passes and names the gap. With --strict it fails.
void check_gap(const Words& arguments, const std::string& name, const std::string& words) {
  CAPTURE(name);
  const Words command = Words{"check"} + arguments;
  const Words lines = lines_of(must(kstat(command)).out);
  CHECK(lines.at(0).rfind("Passed: ", 0) == 0);
  CHECK(std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    return line.rfind("Not checked: ", 0) == 0 && contains(line, words);
  }));
  CHECK(json_rows(command, "findings").empty());
  CHECK(json_rows(command, "unchecked").at(0).at("fault") == name);
  const Result strict = run(kstat(command + Words{"--strict", "--format", "csv"}));
  CHECK(strict.status == 1);
  CHECK(parse_csv(strict.out).at(0).at("fault") == name);
}

TEST_CASE_FIXTURE(Scratch,
                  "--strict fails on a budget line that matches nothing, but not on a last line for the rest") {
  kernels(2).save("app.db");
  write_file("budget.csv", "label,max_closure_size\nmhd::*,100\n*,511\n");
  check_gap({"app.db", "--budget", "budget.csv"}, "unused-budget-line", "budget.csv:2: 'mhd::*'");
  write_file("budget.csv", "label,max_closure_size\nk*,100\n*,511\n");
  CHECK(contains(must(kstat({"check", "app.db", "--budget", "budget.csv", "--strict"})).out,
                 "Passed: 2 kernels checked.\n"));
}

TEST_CASE_FIXTURE(Scratch, "--strict fails on an incomplete run, on either side") {
  kernels(2).save("whole.db");
  Sample cut = kernels(2, 2);
  cut.run().ending = Ending::running;
  cut.save("cut.db");
  Sample paused = kernels(2, 3);
  paused.run().notes[note::skipped_launches] = 5;
  paused.save("paused.db");
  Sample exited = kernels(2, 4);
  exited.run().ending = Ending::exited;
  exited.save("exited.db");
  Sample one_rank = kernels(2, 5);
  one_rank.run().rank = 3;
  one_rank.save("rank3.db");
  for (const char* file : {"exited.db", "rank3.db"})
    check_gap({file, "--max-closure-size", "511"}, "incomplete-run", file);
  check_gap({"cut.db", "--max-closure-size", "511"}, "incomplete-run", "1 incomplete run (cut.db)");
  check_gap({"whole.db", "--baseline", "cut.db"}, "incomplete-run", "cut.db");
  check_gap({"paused.db", "--max-closure-size", "511"}, "incomplete-run", "paused.db");
}

TEST_CASE_FIXTURE(Scratch, "--strict fails when over a tenth of the baseline is missing") {
  kernels(20).save("old.db");
  kernels(18, 2).save("tenth.db");
  kernels(17, 3).save("more.db");
  CHECK(contains(must(kstat({"check", "tenth.db", "--baseline", "old.db", "--only", "mechanism", "--strict"})).out,
                 "Not checked: 2 of the baseline's 20"));
  check_gap({"more.db", "--baseline", "old.db", "--only", "mechanism"}, "baseline-missing", "3 of the baseline's 20");
}

TEST_CASE_FIXTURE(Scratch, "a kernel without the hook fails --strict, unless the baseline or a budget knew of it") {
  kernels(2)
      .launch("library", std::nullopt, 1)
      .launch("Kokkos::View::initialization [a]", std::nullopt, 1)
      .save("app.db");
  check_gap({"app.db", "--max-closure-size", "511"}, "unhooked", "1 kernel compiled without the hook");
  CHECK(contains(must(kstat({"check", "app.db", "--baseline", "app.db", "--only", "mechanism", "--strict"})).out,
                 "here and in the baseline"));
  write_file("budget.csv", "label,max_closure_size\nlibrary,\n*,511\n");
  CHECK(run(kstat({"check", "app.db", "--budget", "budget.csv", "--strict"})).status == 0);
}

TEST_CASE_FIXTURE(Scratch,
                  "a doubtful match makes a kernel new, and --allow-new does not excuse one that seems slower") {
  const auto save = [](const char* path, Id run, std::uint64_t size) {
    kernels(1, run).launch("", host_site(size, "Stencil<" + std::to_string(size) + '>'), 1).save(path);
  };
  save("fast.db", 1, 80);
  save("slow.db", 2, 800);
  save("slower.db", 3, 960);
  CHECK(json_rows({"diff", "slow.db", "slower.db"}, "changes").at(0).at("guessed") == "1");
  CHECK(contains(must(kstat({"diff", "slow.db", "slower.db"})).out, "grown?"));
  CHECK(json_rows({"check", "slower.db", "--baseline", "slow.db"}, "findings").at(0).at("fault") == "new");
  CHECK(contains(must(kstat({"check", "slower.db", "--baseline", "slow.db", "--allow-new", "--all-gaps"})).out,
                 "1 new kernel that --allow-new"));
  CHECK(run(kstat({"check", "slow.db", "--baseline", "fast.db", "--allow-new"})).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "a pass that rests on a borderline estimate says so") {
  Site lambda = host_site(464, "f()::<lambda(int)>");
  *lambda.traits |= KSTAT_TRAIT_LAMBDA;
  kernels(1).launch("near", lambda, 1).save("app.db");
  CHECK(contains(must(kstat({"check", "app.db", "--max-closure-size", "511", "--strict"})).out,
                 "Not checked: the upper end of 1 borderline estimate."));
}

TEST_CASE_FIXTURE(Scratch, "a class in an anonymous namespace is not surely that of its name in another file") {
  const auto save = [](const char* path, std::uint64_t size, const char* file) {
    Site site = host_site(size, "{anonymous}::Local");
    site.linkage.source_file = file;
    Sample(size).launch("", site, 1).save(path);
  };
  save("old.db", 800, "a.cpp");
  save("grown.db", 960, "a.cpp");
  save("other.db", 960, "b.cpp");
  CHECK(run(kstat({"check", "grown.db", "--baseline", "old.db"})).status == 0);
  CHECK(run(kstat({"check", "other.db", "--baseline", "old.db"})).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "an unknown size counts by its bound in a check and a study, under any rules") {
  Sample()
      .launch("", symbol_site("Small", Mechanism::argument, 40), 1)
      .launch("", symbol_site("Large", Mechanism::constant), 1)
      .launch("", symbol_site("Larger", Mechanism::constant), 1)
      .save("app.db");
  for (const Words& rules : {Words{},
                             {"--rules", "cuda"},
                             {"--rules", "kokkos-4.5-cuda"},
                             {"--rules", "kokkos-5.2-cuda"},
                             {"--rules", "hip"}}) {
    CAPTURE(rules);
    CHECK(contains(run(kstat(Words{"check", "app.db", "--max-closure-size", "511"} + rules)).out, "Failed: 2 of 3"));
    CHECK(run(kstat(Words{"check", "app.db", "--max-closure-size", "4096"} + rules)).status == 1);
    CHECK(run(kstat(Words{"check", "app.db", "--max-closure-size", "1 MiB"} + rules)).status == 0);
  }
  CHECK(contains(must(kstat({"report", "app.db"})).out, "512–32,767"));
  const std::vector<Row> figures = rows_with(json_rows({"study", "app.db"}, "figures"), "weight", "kernels");
  const Row median = rows_with(figures, "percentile", "50").at(0);
  CHECK(median.at("bytes") + ' ' + median.at("bytes_max") + ' ' + median.at("evidence") == "512 32767 range");
  CHECK(rows_with(figures, "statistic", "range").at(0).at("count") == "2");
  CHECK(rows_with(figures, "statistic", "histogram").at(0).at("total") == "3");
}

}  // namespace
}  // namespace kstat::test
