// The shape that every command's text has: the answer first, the gaps in two lines, and a command that works last.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// AddressSanitizer links a file of its own into the example, and a scan rightly says that it lacks the hook.
#ifdef __SANITIZE_ADDRESS__
constexpr bool has_unhooked_file = true;
#else
constexpr bool has_unhooked_file = false;
#endif

struct Shape {
  std::string command;
  std::string first;  // How its first line starts.
  std::string last;   // The same for its last.
  bool has_gaps = false;
};

Result in_shell(const std::string& line, std::size_t columns = 0) {
  const Words variables{"BIN=" + build_path("bin"), "NO_COLOR=1"};
  const std::string command = "PATH=$BIN:$PATH; " + line;
  if (columns == 0) return run({"sh", "-c", command}, variables);
  return run({"script", "-qc", "stty -onlcr cols " + std::to_string(columns) + "; " + command, "/dev/null"}, variables);
}

std::size_t columns_of(const std::string& line) {
  return static_cast<std::size_t>(
      std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// From the first line that starts a gap, to the last line but one.
std::size_t lines_of_gaps(const Words& lines) {
  const auto starts_gap = [](const std::string& line) { return line.rfind("Not checked: ", 0) == 0; };
  return static_cast<std::size_t>(lines.end() - 1 - std::find_if(lines.begin(), lines.end() - 1, starts_gap));
}

void check_on_terminal(const Shape& shape, std::size_t columns) {
  CAPTURE(columns);
  const std::string text = in_shell("kstat " + shape.command + " 2>/dev/null", columns).out;
  INFO(text);
  const Words lines = lines_of(text);
  REQUIRE(lines.size() > 1);
  CHECK(lines.front().rfind(shape.first, 0) == 0);
  CHECK(lines.back().rfind(shape.last, 0) == 0);
  CHECK((lines_of_gaps(lines) != 0) == shape.has_gaps);
  CHECK(lines_of_gaps(lines) <= 2);
  for (auto line = lines.begin(); line != lines.end() - 1; ++line) {
    if (!contains(*line, "Next: kstat ")) CHECK_MESSAGE(columns_of(*line) <= columns, *line);
  }
}

void check_shape(const Shape& shape) {
  CAPTURE(shape.command);
  check_on_terminal(shape, 80);
  check_on_terminal(shape, 160);
  const std::string brief = in_shell("kstat " + shape.command).out;
  if (shape.has_gaps) CHECK(in_shell("kstat " + shape.command + " --all-gaps").out.size() > brief.size());
  const std::string last = lines_of(brief).back();
  const Result next = in_shell(last.substr(last.find(": kstat ") + 2));
  CHECK_MESSAGE((next.status == 0 && !next.out.empty()), last, '\n', next.err);
}

TEST_CASE_FIXTURE(Scratch, "on the example, each command starts with its answer and ends with a command that works") {
  std::filesystem::copy_file(build_path("examples/bin/simulation"), "my app");
  CHECK(must(kstat({"run", "-o", "a b.db", "--", "./my app"})).err ==
        "kstat: saved 30 kernels; next: kstat report 'a b.db'\n");
  for (const Shape& shape : std::vector<Shape>{
           {"report 'a b.db'", "1 kernel (16% of launches) would", "Next: kstat explain 'a b.db' hydro::flux"},
           {"report 'a b.db' --by region", "1 kernel (16% of launches) would", "Next: kstat lint 'a b.db'"},
           {"report 'a b.db' --by rank", "1 kernel (16% of launches) would", "Next: kstat lint 'a b.db'"},
           {"scan 'my app'", "1 kernel would launch through", "Next: kstat explain 'my app' ", has_unhooked_file},
           {"explain 'a b.db'", "kstat has advice for 1 kernel.", "Next: kstat explain 'a b.db' hydro::flux"},
           {"steps 'a b.db'", "Each step has 12 launches", "Next: kstat report 'a b.db' --by region", true},
           {"lint 'a b.db'", "No finding in 14 kernels.", "Next: kstat lint 'a b.db' --all-gaps", true},
           {"check 'a b.db' --max-closure-size 511", "Failed: 1 of 14", "Next: kstat explain 'a b.db' hydro::"},
           {"check 'a b.db' --accept", "Wrote kstat.lock", "Commit it. After a change: kstat check 'a b.db'"},
           {"check 'a b.db'", "Passed: 14 kernels", "Next: kstat check 'a b.db' --all-gaps", true},
           {"diff 'a b.db' 'a b.db'", "No kernel changed", "Next: kstat diff 'a b.db' 'a b.db' --all-gaps", true},
           {"study 'a b.db'", "Half of the launches", "Next: kstat study 'a b.db' --threshold 4096"},
           {"doctor 'my app'", "No problem found.", "Next: kstat scan 'my app'"},
           {"tune 'a b.db' --threshold 1024 -o t.hpp", "No kernel changes",
            "Compile every file with: kstat flags --tu"}})
    check_shape(shape);
}

TEST_CASE_FIXTURE(Scratch, "with long names and many gaps, each command still fits a terminal") {
  for (const Id id : {1U, 2U}) {
    Sample sample(id);
    for (std::uint64_t i = 1; i < 30; ++i)
      sample.launch(std::string(150, 'k') + std::to_string(i), host_site(40 * i * id), i * 1000);
    sample.launch("unhooked", std::nullopt, 1);
    sample.run().ending = Ending::exited;
    sample.run().notes[note::unmatched_pops] = sample.run().notes[note::unknown_ids] = 1;
    sample.save(std::to_string(id) + ".db");
  }
  must(kstat({"check", "1.db", "--accept"}));
  for (const Shape& shape : std::vector<Shape>{
           {"report 2.db", "24 kernels", "Next: kstat explain 2.db ", true},
           {"explain 2.db", "kstat has advice for", "Next: kstat explain 2.db ", true},
           {"lint 2.db --no-config", "No kernel's captures", "Next: kstat lint 2.db --no-config --all-gaps", true},
           {"diff 1.db 2.db", "6 kernels are on a worse mechanism.", "Next: kstat explain 2.db ", true},
           {"study 1.db 2.db", "Half of the launches", "Next: kstat study 1.db 2.db --threshold", true},
           {"check 2.db", "Failed: 6 kernels", "If this is intended: kstat check 2.db --accept", true}})
    check_shape(shape);
  CHECK(contains(must(kstat({"report", "2.db"})).out, "\n1 more note left out.\n"));
  CHECK(contains(must(kstat({"report", "2.db", "--all-gaps"})).out, "had no size information"));
  const Words merged = lines_of(must(kstat({"merge", "1.db", "-o", "all.db"})).err);
  CHECK(merged.front() == "kstat: saved 1 run with 30 kernels");
  CHECK(contains(merged.at(merged.size() - 2), "Not checked: what is missing from 1 incomplete run"));
  CHECK(merged.back() == "kstat: next: kstat report all.db");
}

TEST_CASE_FIXTURE(Scratch, "the short text hides no failure and no lost input, and offers nothing that cannot help") {
  must(kstat({"run", "-o", "app.db", "--", build_path("examples/bin/simulation")}));
  write_file("cut.db", read_file("app.db").substr(0, 5000));
  const Result strict = run(kstat({"lint", "app.db", "cut.db", "--keep-going", "--strict"}));
  CHECK(strict.status == 1);
  CHECK(strict.out.rfind("Failed --strict", 0) == 0);
  CHECK(
      contains(must(kstat({"steps", "app.db", "cut.db", "--keep-going"})).out, "\nNot checked: 1 file that could not"));

  Sample killed;
  killed.run().ending = Ending::running;
  killed.save("killed.db");
  CHECK(contains(run(kstat({"lint", "killed.db"})).err, "the run is incomplete"));

  Sample().launch("flux", host_site(40), 1).save("small.db");
  Sample().launch("flux", host_site(4000), 1).save("large.db");
  must(kstat({"check", "small.db", "--accept"}));
  const Words check{"check", "large.db", "--baseline", "kstat.lock"};
  CHECK(contains(run(kstat(check)).out, "--accept"));
  CHECK(lines_of(run(kstat(check + Words{"--max-closure-size", "600"})).out).back() ==
        "Next: kstat explain large.db flux");
}

TEST_CASE_FIXTURE(Scratch, "a check names a source that is newer than the build, and a new kernel's largest member") {
  Site site = host_site(800, "Table");
  site.module.path = path("app");
  Sample sample;
  sample.launch("flux", host_site(40), 1).save("old.db");
  sample.launch("table", site, 1);
  for (const auto& [id, one] : sample.profile.sites) {
    if (one.functor_type == "Table")
      sample.profile.layouts[id] = {path("app.cpp"), 3, {{0, false, "table", "double[100]", 0, 800, 8}}, true};
  }
  sample.save("new.db");
  must({"touch", "-d", "2020-01-01", "app.cpp"});
  must({"touch", "-d", "2020-01-02", "app"});
  const Words check = kstat({"check", "new.db", "--baseline", "old.db"});
  CHECK(contains(run(check).out, "its largest member is table, with 800 bytes"));
  CHECK_FALSE(contains(run(check).out, "since the build"));
  must({"touch", "app.cpp"});
  CHECK(contains(run(check).out, "Not checked: any edits to 1 source file since the build (app.cpp)"));
}

TEST_CASE_FIXTURE(Scratch, "a binary with no Kokkos leads to the flags, and a run of it to doctor") {
  check_shape({"scan /bin/ls", "No kernel was found", "Next: kstat flags"});
  check_shape({"doctor /bin/ls", "2 problems found.", "Next: kstat flags"});
  CHECK(lines_of(must(kstat({"run", "--", "env", "/bin/ls"})).err).back() ==
        "kstat: to check most of these: kstat doctor /bin/ls");
}

}  // namespace
}  // namespace kstat::test
