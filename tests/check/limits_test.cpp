#include <doctest/doctest.h>
#include <fnmatch.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "model/rows/glob.hpp"

namespace kstat::test {
namespace {

// A RangePolicy adds 32 bytes to each.
struct App : Scratch {
  App() {
    Sample()
        .launch("io::read", host_site(600, "Read"), 1)
        .launch("hydro::flux", host_site(200, "Flux"), 9)
        .save("app.db");
  }

  static Result check(const Words& options) { return run(kstat(Words{"check", "app.db"} + options)); }
  static Result check_budget(const std::string& text) {
    write_file("budget.csv", text);
    return check({"--budget", "budget.csv"});
  }
};

TEST_CASE_FIXTURE(App, "--max-closure-size passes at the limit and fails one byte below") {
  CHECK(check({"--max-closure-size", "632"}).status == 0);
  CHECK(check({"--max-closure-size", "1 KiB"}).status == 0);
  const Result result = check({"--max-closure-size", "631"});
  CHECK(result.status == 1);
  CHECK(contains(result.out, "Failed: 1 of 2 kernels."));
  CHECK(contains(result.out, "io::read"));
  CHECK_FALSE(contains(result.out, "hydro::flux"));
  for (const char* format : {"csv", "json", "markdown"}) {
    CHECK(check({"--max-closure-size", "631", "--format", format}).status == 1);
  }
  CHECK(json_rows({"check", "app.db", "--max-closure-size", "631"}, "findings").at(0).at("fault") == "closure-size");
}

TEST_CASE_FIXTURE(App, "the first line of a budget that matches a kernel gives its limits") {
  CHECK(check_budget("label,max_closure_size\nio::*,\n*,232\n").status == 0);
  CHECK(contains(check_budget("label,max_closure_size\nio::*,\n*,231\n").out, "budget.csv:3"));
  CHECK(check_budget("label,max_functor_size\nFlux,199\n").status == 1);
  CHECK(check_budget("label,max_mechanism\n*,argument\n").status == 1);
  const Result result = check_budget("label,max_mechanism\n*,constant\nio::*,argument\n");
  CHECK(result.status == 0);
  CHECK(contains(result.out, "applied to no kernel (budget.csv:3: 'io::*')"));
  CHECK(check_budget("\xEF\xBB\xBF# Ours\r\nMax Mechanism; Label \r\n\r\nArgument ;\"HYDRO::*\"\r\n").status == 0);
}

TEST_CASE_FIXTURE(App, "a check that would look at nothing is an error, not a pass") {
  Sample().launch("io::read", std::nullopt, 1).save("bare.db");
  const std::vector<std::pair<Result, std::string>> refusals{
      {check({}), "nothing to check"},
      {run(kstat({"check", "bare.db", "--max-closure-size", "9"})), "bare.db: no size information"},
      {run(kstat({"check", build_path("bin/kstat"), "--max-closure-size", "9"})), "no kernel in it"},
      {check({"--baseline", "bare.db"}), "bare.db: no size information"},
      {check({"--baseline", "", "--max-closure-size", "999"}), "no such file"},
      {check({"--max-closure-size", "-1"}), "--max-closure-size"},
      {check_budget("label,max_closure_size\nmhd::*,100\n"), "budget.csv:2: no pattern"},
      {check_budget("label,max_closure_size\n*,\nio::*,100\n"), "no pattern with a limit"},
      {check_budget("label,max_closure_size\n"), "budget.csv: no line"},
      {check_budget("label,max_closure\n*,100\n"), "max_closure"},
      {check_budget("label,max_closure_size\n*,lots\n"), "budget.csv:2: max_closure_size"}};
  for (const auto& refusal : refusals) {
    CHECK(refusal.first.status == 2);
    CHECK(refusal.first.out.empty());
    CHECK_MESSAGE(contains(refusal.first.err, refusal.second), refusal.first.err);
  }
}

TEST_CASE_FIXTURE(App, "a new kernel must be an argument, unless --allow-new is given") {
  Sample(2).launch("hydro::flux", host_site(100, "Flux"), 9).save("old.db");
  CHECK(check({"--baseline", "old.db"}).status == 1);
  CHECK(check({"--baseline", "old.db", "--allow-new"}).status == 0);
}

TEST_CASE_FIXTURE(App, "a kernel that has lost the hook fails a baseline, and a budget that names it") {
  std::filesystem::rename("app.db", "old.db");
  Sample(2).launch("io::read", host_site(600, "Read"), 1).launch("hydro::flux", std::nullopt, 9).save("app.db");
  for (const Result& result :
       {check({"--baseline", "old.db"}), check_budget("label,max_closure_size\nhydro::*,999\n")}) {
    CHECK(result.status == 1);
    CHECK(contains(result.out, "not hooked"));
  }
  CHECK(json_rows({"check", "app.db", "--baseline", "old.db"}, "findings").at(0).at("fault") == "unknown-size");
  CHECK(check_budget("label,max_closure_size\n*,999\n").status == 0);

  Sample(3).launch("io::read", host_site(600, "Read"), 1).save("less.db");
  CHECK(contains(must(kstat({"check", "less.db", "--baseline", "old.db"})).out,
                 "1 of the baseline's 2 kernels, which had no match"));
}

TEST_CASE_FIXTURE(Scratch, "check and diff tell kernels of one name apart") {
  Sample().launch("copy", host_site(8, "A"), 1).launch("copy", host_site(16, "B"), 1).save("old.db");
  Sample(2).launch("copy", host_site(8, "A"), 1).launch("copy", host_site(800, "B"), 1).save("new.db");
  CHECK(contains(run(kstat({"check", "new.db", "--baseline", "old.db"})).out, "copy (B)"));
  CHECK(contains(must(kstat({"diff", "old.db", "new.db"})).out, "copy (B)"));

  Sample(3).launch("copy", host_site(8, "B"), 1).launch("copy", host_site(800, "B"), 1).save("alike.db");
  const std::string id = rows_with(exported({"alike.db"}), "functor_size", "800").at(0).at("kernel_id").substr(0, 6);
  CHECK(contains(run(kstat({"check", "alike.db", "--max-closure-size", "511"})).out, "copy #" + id));
}

TEST_CASE_FIXTURE(Scratch, "a label stays text in Markdown") {
  Sample().launch("a|b `c` <script>\n**d** [e](f)", host_site(600), 1).save("a_<b>.db");
  write_file("check.md", run(kstat({"check", "a_<b>.db", "--max-closure-size", "9", "--format", "markdown"})).out);
  const std::string html = must({"cmark-gfm", "--unsafe", "-e", "table", "check.md"}).out;
  CHECK(contains(html, "<code>a|b `c` &lt;script&gt;\\n**d** [e](f)</code></td>"));
  CHECK(contains(html, "<li>Input: a_&lt;b&gt;.db"));
  CHECK(contains(html, "<strong>Failed: 1 of 1 kernel.</strong>"));
}

TEST_CASE("patterns match as fnmatch's do, where they have no brackets") {
  std::mt19937 random(1);
  const auto text = [&](std::string_view letters) {
    std::string made(random() % 7, ' ');
    for (char& c : made) c = letters[random() % letters.size()];
    return made;
  };
  for (int round = 0; round < 20000; ++round) {
    const std::string pattern = text("abB*?");
    const std::string name = text("aAb");
    REQUIRE_MESSAGE(glob_matches(pattern, name) == (fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0), pattern,
                    ' ', name);
  }
  CHECK(glob_matches("View [x]", "View [x]"));
  CHECK_FALSE(glob_matches("a\\*", "ab"));
}

}  // namespace
}  // namespace kstat::test
