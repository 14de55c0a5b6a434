// Lines and slow code in made-up profiles. tests/gpu/slow_code_test.cpp has real builds.
#include <doctest/doctest.h>
#include <sys/stat.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

DeviceCode code_of(std::vector<LineCounts> lines, const std::string& arch = "sm_90") {
  DeviceCode code;
  code.arch = arch;
  code.registers = 64;
  code.stack_bytes = code.shared_bytes = 0;
  code.spills = false;
  code.code_bytes = 1280;
  code.copies = 3;
  code.reads.reading = Reading::done;
  code.counts.emplace();
  for (const LineCounts& line : lines) code.counts->add(line.counts);
  code.lines = std::move(lines);
  return code;
}

DeviceCode without_lines(const CodeCounts& counts) {
  DeviceCode code = code_of({});
  code.counts = counts;
  return code;
}

// Line 2 has the most stack accesses, line 3 the most spills, and line 4 the most instructions.
DeviceCode spilling() {
  DeviceCode code =
      code_of({{{}, {.instructions = 20, .spill_accesses = 0, .int64_divisions = 2}},
               {{"flux.cpp", 2}, {.instructions = 30, .stack_accesses = 9, .spill_accesses = 1}},
               {{"flux.cpp", 3}, {.instructions = 10, .stack_accesses = 6, .spill_accesses = 6}},
               {{"flux.cpp", 4}, {.instructions = 40, .spill_accesses = 0, .fp64_ops = 7, .cas_loops = 1}}});
  code.stack_bytes = 48;
  code.spills = true;
  return code;
}

// Kokkos's own code for a team has divisions and a compare-and-swap loop.
Site team_site() {
  Site site = host_site(64, "Flux");
  site.policy = Policy::team;
  return site;
}

void save_code(const std::string& path, const std::vector<DeviceCode>& all, const Site& site = team_site(),
               const std::string& member_type = "Grid") {
  Sample sample(std::hash<std::string>()(path));
  sample.launch("flux", site, 3);
  const Id id = sample.profile.sites.begin()->first;
  if (!all.empty()) sample.profile.device_code[id] = all;
  if (!member_type.empty()) {
    sample.profile.layouts[id].from_debug_info = true;
    sample.profile.layouts[id].members = {{0, false, "data", member_type, 0, 64, 8}};
  }
  sample.save(path);
}

std::string explained(const Words& arguments) { return must(kstat(Words{"explain", "app.db"} + arguments)).out; }

Words placed_findings(const Words& command, const std::string& rule_column) {
  Words found;
  for (const Row& row : json_rows(command, "findings"))
    found.push_back(row.at(rule_column) + ' ' + row.at("line") + ' ' + row.at("message"));
  return found;
}

Words findings_of(const DeviceCode& code, const Site& site = team_site(), const std::string& member_type = "Grid") {
  std::filesystem::remove("app.db");
  save_code("app.db", {code}, site, member_type);
  return placed_findings({"explain", "app.db", "flux"}, "rule");
}

TEST_CASE_FIXTURE(Scratch, "--lines answers with a line, and its rows have their text and add up") {
  write_file("flux.cpp", "#include <a>\n\tone();\r\n  two(\"\x1b[2J\");\n=three();");
  save_code("app.db", {spilling()});
  const Words shown = lines_of(explained({"flux", "--lines"}));
  CHECK(Words(shown.begin(), shown.begin() + 8) ==
        Words{"flux.cpp:3 matters most in flux on sm_90: registers spill to 48 bytes of stack, with 6 of its 15 "
              "accesses on this line.",
              "", " INSTRUCTIONS  STACK  FP64  SPILLS  CAS  DIV64  LINE                TEXT",
              "           30      9             1              flux.cpp:2          one();",
              "           10      6             6              flux.cpp:3          two(\"\\x1b[2J\");",
              "           40            7            1         flux.cpp:4          =three();",
              "           20                                2  [no line of yours]",
              "          100     15     7       7    1      2  TOTAL"});
  const std::string top = explained({"flux", "--lines", "--top", "1"});
  CHECK(contains(top, "flux.cpp:3          two("));
  CHECK(contains(top, "           70      9     7       1    1         [2 others]\n"));

  const std::string csv = explained({"flux", "--lines", "--format", "csv"});
  CHECK(csv.rfind("file,line,instructions,stack_accesses,fp64_ops,", 0) == 0);
  const std::vector<Row> rows = parse_csv(csv);
  REQUIRE(rows.size() == 4);
  CHECK(rows[2].at("text") == "'=three();");
  CHECK(rows[3].at("file") + rows[3].at("line") + rows[3].at("live_registers") + rows[3].at("instructions") == "20");
  CHECK(json_rows({"explain", "app.db", "flux", "--lines"}, "total").at(0).at("instructions") == "100");
}

TEST_CASE_FIXTURE(Scratch, "only a regular file of source code gives a line its text") {
  REQUIRE(mkfifo("pipe.cpp", 0600) == 0);
  std::filesystem::create_directory("folder.cpp");
  write_file("notes", "private\n");
  std::filesystem::create_symlink("notes", "link.cpp");
  write_file("short.cpp", "");
  std::vector<LineCounts> lines;
  for (const char* file : {"folder.cpp", "gone.cpp", "link.cpp", "notes", "pipe.cpp", "short.cpp"})
    lines.push_back({{file, 1}, {.instructions = 1}});
  save_code("app.db", {code_of(lines)});
  CHECK(rows_with(json_rows({"explain", "app.db", "flux", "--lines"}, "lines"), "text", "").size() == 6);
  CHECK(contains(explained({"flux", "--lines"}), "No text could be read from folder.cpp, gone.cpp, "));
}

TEST_CASE_FIXTURE(Scratch, "--lines says when a source file is newer than the binary") {
  Site site = host_site(64, "Flux");
  site.module.path = "app";
  write_file("flux.cpp", "a\nb\nc\nd\n");
  write_file("app", "");
  save_code("app.db", {spilling()}, site);
  CHECK(!contains(explained({"flux", "--lines"}), "older than"));
  std::filesystem::last_write_time("app", std::filesystem::last_write_time("flux.cpp") - std::chrono::hours(1));
  CHECK(contains(explained({"flux", "--lines"}), "the binary is older than flux.cpp."));
}

TEST_CASE_FIXTURE(Scratch, "--lines gives the totals without a line table, and says why it has no counts") {
  save_code("app.db", {without_lines({.instructions = 80, .fp64_ops = 4})});
  const Words shown = lines_of(explained({"flux", "--lines"}));
  CHECK(shown.at(0) ==
        "flux on sm_90 has 80 instructions, with 4 FP64 operations. Its code has no line table. Build with $(kstat "
        "flags --debug) for the lines.");
  CHECK(shown.at(3) == "           80     4  TOTAL");
  const std::vector<Row> rows = parse_csv(explained({"flux", "--lines", "--format", "csv"}));
  REQUIRE(rows.size() == 1);
  CHECK(rows[0].at("line") + rows[0].at("spill_accesses") + rows[0].at("instructions") == "80");

  DeviceCode unread = code_of({}, "gfx90a");
  unread.counts.reset();
  unread.reads.reading = Reading::no_disassembler;
  save_code("amd.db", {unread});
  save_code("host.db", {});
  for (const auto& [input, why] : {std::pair("amd.db", "llvm-objdump"), std::pair("host.db", "no device code")}) {
    const Result result = run(kstat({"explain", input, "flux", "--lines"}));
    CHECK(result.status == 2);
    CHECK(contains(result.err, why));
  }
  CHECK(contains(must(kstat({"explain", "amd.db"})).out, "The instructions of 1 kernel are not known: "));
  CHECK(contains(run(kstat({"explain", "app.db", "--lines"})).err, "--lines needs a KERNEL"));
}

TEST_CASE_FIXTURE(Scratch, "explain gives a kernel's code and findings, and never has no advice above them") {
  save_code("app.db", {spilling()});
  const std::string one = explained({"flux", "--arch", "sm_90"});
  CHECK(contains(one,
                 "Its code has 1,280 bytes in 100 instructions, with 15 stack accesses, 7 FP64 operations, 1 "
                 "compare-and-swap loop and 2 divisions of 64-bit integers. The input has 3 copies of it.\n"));
  CHECK(contains(one, "warning cas-loop at flux.cpp:4: 1 compare-and-swap loop.\n  Use an atomic"));
  CHECK(lines_of(one).back() == "Next: kstat explain app.db flux --lines --arch sm_90");
  const std::string all = explained({});
  CHECK(lines_of(all).front() == "Spills or slow code in 1 kernel.");
  CHECK(contains(all, "  warning spills at flux.cpp:3: "));
  CHECK(!contains(all, "No advice"));
  CHECK(lines_of(all).back() == "Next: kstat explain app.db flux --lines");
  CHECK(json_rows({"explain", "app.db"}, "findings").size() == 2);
}

TEST_CASE_FIXTURE(Scratch, "a slow operation is a finding only if it surely is the user's") {
  CHECK(findings_of(code_of({{{}, {.instructions = 9, .cas_loops = 1, .int64_divisions = 4}},
                             {{"flux.cpp", 5}, {.instructions = 9, .fp64_ops = 8, .int64_divisions = 1}},
                             {{"flux.cpp", 6}, {.instructions = 9, .int64_divisions = 2}}})) ==
        Words{"int64-division 6 3 divisions of 64-bit integers"});

  const DeviceCode bare =
      without_lines({.instructions = 9, .fp64_round_trips = 2, .cas_loops = 1, .int64_divisions = 1});
  const DeviceCode loops = without_lines({.instructions = 9, .cas_loops = 1});
  const DeviceCode divides = code_of({{{}, {.instructions = 9, .int64_divisions = 1}}});
  Site site = host_site(64, "Flux");
  CHECK(findings_of(loops, site).size() == 1);
  CHECK(findings_of(divides, site) == Words{"int64-division  1 division of 64-bit integers"});
  CHECK(findings_of(bare, site).size() == 3);
  CHECK(findings_of(bare, site, "Kokkos::Random_XorShift64_Pool<Kokkos::Cuda>").size() == 1);
  // With no members known, a loop and a division together may be a pool's.
  CHECK(findings_of(bare, site, "").size() == 1);
  CHECK(findings_of(loops, site, "").size() == 1);
  site.policy = Policy::mdrange;
  CHECK(findings_of(loops, site).size() == 1);
  CHECK(findings_of(divides, site).empty());
  site.policy = Policy::range;
  site.pattern = Pattern::scan;
  CHECK(findings_of(loops, site).empty());
  site.pattern = Pattern::for_each;
  site.policy = Policy::team;
  CHECK(findings_of(bare, site) == Words{"unintended-fp64  2 float results calculated in FP64"});
  CHECK(contains(explained({"flux"}), "cannot tell your slow operations from"));
  CHECK(contains(explained({}), "In 1 kernel, slow operations may be yours or a library's."));
  site.linkage.route = Route::foreign;
  CHECK(findings_of(bare, site).size() == 3);
  site.functor_type = "cub::DeviceReduceKernel<float>";
  CHECK(findings_of(bare, site).empty());
  CHECK(findings_of(spilling(), host_site(64, "Kokkos::Impl::ViewFill<int>")).empty());
}

TEST_CASE_FIXTURE(Scratch,
                  "spills are no finding if HIP's Kokkos has the kernel with more registers to launch instead") {
  DeviceCode code = spilling();
  code.arch = "gfx90a";
  code.registers = code.least_registers = 128;
  CHECK(findings_of(code).size() == 2);
  code.registers = 160;
  CHECK(findings_of(code) == Words{"cas-loop 4 1 compare-and-swap loop"});
  code.registers = 512;
  CHECK(findings_of(code).size() == 2);
}

TEST_CASE_FIXTURE(Scratch, "lint places a closure on the stack at the line with the most stack accesses") {
  DeviceCode code = spilling();
  code.reads.copies_to_stack = true;
  save_code("app.db", {code});
  CHECK(rows_with(json_rows({"lint", "app.db"}, "findings"), "rule", "closure-on-stack").at(0).at("line") == "2");
}

TEST_CASE_FIXTURE(Scratch, "a kernel that Kokkos does not launch is explained with no word of mechanisms") {
  Site site = host_site(64, "flux");
  site.source = Source::symbol;
  site.backend = Backend::cuda;
  site.closure_size = 64;
  site.mechanism = Mechanism::argument;
  site.linkage.route = Route::foreign;
  save_code("app.db", {spilling()}, site);
  save_code("fine.db", {without_lines({.instructions = 9})}, site);
  CHECK(contains(explained({"flux"}), "__launch_bounds__(256, 1)"));
  for (const std::string& text : {explained({"flux"}), explained({}), must(kstat({"explain", "fine.db"})).out}) {
    for (const char* word :
         {"echanism", "argument ", "argument\n", "argument.", "losure", "CLOSURE", "unctor", "Kokkos"})
      CHECK_MESSAGE(!contains(text, word), word, " in ", text);
  }
}

TEST_CASE_FIXTURE(Scratch, "check warns of slow code without failing, once for all architectures, and at its line") {
  DeviceCode older = spilling();
  older.arch = "sm_80";
  save_code("app.db", {spilling(), older});
  const Words check{"check", "app.db", "--max-registers", "100", "--strict"};
  CHECK(contains(must(kstat(check)).out, "Passed: 1 kernel checked; 1 warning.\n"));
  CHECK(placed_findings(check, "fault") == Words{"cas-loop 4 1 compare-and-swap loop on sm_90"});
  CHECK(must(kstat(check + Words{"--format", "github"})).out.rfind("::warning file=flux.cpp,line=4,", 0) == 0);
  CHECK(contains(must(kstat(check + Words{"--format", "sarif"})).out, "\"startLine\": 4"));
}

TEST_CASE_FIXTURE(Scratch, "against a baseline, check places a stack and spills, and fails only on new slow code") {
  save_code("app.db", {spilling()});
  const auto against = [](const DeviceCode& before) {
    std::filesystem::remove("old.db");
    save_code("old.db", {before});
    Words places;
    for (const Row& row :
         parse_csv(run(kstat({"check", "app.db", "--baseline", "old.db", "--resources", "--format", "csv"})).out))
      places.push_back(row.at("fault") + ' ' + row.at("line") + ' ' + row.at("fails"));
    return places;
  };
  CHECK(against(code_of({{{}, {.instructions = 9, .cas_loops = 1}}, {{"flux.cpp", 4}, {.instructions = 9}}})) ==
        Words{"larger-stack 2 true", "new-spills 3 true", "cas-loop 4 true"});
  CHECK(against(spilling()).empty());
  // Neither of these baselines shows that the loop is new.
  DeviceCode vague = spilling();
  vague.lines.clear();
  CHECK(against(vague).empty());
  vague.counts.reset();
  CHECK(against(vague).empty());
}

}  // namespace
}  // namespace kstat::test
