#include "project.hpp"

namespace kstat::test {
namespace {

using std::filesystem::current_path;

TEST_CASE_FIXTURE(Project, "inputs and baseline stand for the words of the commands that read kernels") {
  set("inputs = [\"build/app.db\"]\nbaseline = \"old.db\"\nrules = \"cuda\"\n");
  for (const char* name : {"report", "export", "scan"}) check_same({name}, {name, "build/app.db", "--rules", "cuda"});
  CHECK(check_same({"check"}, {"check", "build/app.db", "--baseline", "old.db", "--rules", "cuda"}).status == 1);
  check_same({"diff"}, {"diff", "old.db", "build/app.db", "--rules", "cuda"});
  check_same({"diff", "other.db"}, {"diff", "other.db", "build/app.db", "--rules", "cuda"});
  check_same({"diff", "other.db", "old.db"}, {"diff", "other.db", "old.db", "--rules", "cuda"});
  CHECK(contains(run(kstat({"merge", "-o", "all.db"})).err, "INPUT is required"));
  CHECK(run(kstat({"doctor"})).out == run(kstat({"doctor", "--no-config"})).out);
}

TEST_CASE_FIXTURE(Project, "lint leaves out a baseline that does not exist yet, and check does not") {
  set("inputs = \"build\"\nbaseline = \"later.db\"\n");
  CHECK(run(kstat({"lint"})).err == run(kstat({"lint", "build", "--no-config"})).err);
  CHECK(contains(run(kstat({"check"})).err, "(kstat.toml:2 sets baseline)"));
  write_file("later.db", "no database");
  CHECK(contains(run(kstat({"lint"})).err, "later.db: "));
}

TEST_CASE_FIXTURE(Project, "the command line wins over a table, and a table over the top level") {
  set("report.top = 1\ninputs = \"old.db\"\ntop = 2\nformat = \"JSON\"\n"
      "[Report]\nInputs = [\"build/app.db\", \"other.db\"]\nformat = \"csv\"\n");
  check_same({"report"}, {"report", "build/app.db", "other.db", "--format", "csv", "--top", "1"});
  check_same({"export"}, {"export", "old.db", "--format", "json"});
  check_same({"report", "old.db", "--top", "0", "--format=table"}, {"report", "old.db"});
}

TEST_CASE_FIXTURE(Project, "a limit may be a number or have a unit, and the command line replaces it") {
  for (const std::string limit : {"512", "\"512\"", "\"0.5 KiB\"", "0x200", "[512]"}) {
    set("inputs = \"build\"\n[check]\nmax_closure_size = " + limit);
    CHECK(check_same({"check"}, {"check", "build", "--max-closure-size", "512"}).status == 1);
  }
  CHECK(check_same({"check", "--max-closure-size", "4096"}, {"check", "build", "--max-closure-size=4096"}).status == 0);
}

TEST_CASE_FIXTURE(Project, "the command line can turn a flag off") {
  Sample(4).launch("=SUM(1)", host_site(8), 1).save("formula.db");
  set("inputs = \"formula.db\"\nraw = true\n");
  CHECK(!contains(must(kstat({"export"})).out, "'=SUM"));
  CHECK(contains(must(kstat({"export", "--raw=false"})).out, "'=SUM"));
  set("inputs = \"formula.db\"\nraw = true\n[export]\nraw = false\n");
  CHECK(contains(must(kstat({"export"})).out, "'=SUM"));
}

TEST_CASE_FIXTURE(Project, "a choice at the top level is for the commands that have it") {
  set("format = \"markdown\"\n");
  check_same({"diff", "old.db", "build"}, {"diff", "old.db", "build", "--format", "markdown"});
  check_same({"report", "build"}, {"report", "build"});
}

TEST_CASE_FIXTURE(Project, "the nearest file is read, up to the repository's root, and paths are relative to it") {
  write_file("mine", "argument_below\n100\n");
  set("inputs = \"build\"\n[report]\nrules = \"mine\"\n[export]\nrules = \"hip\"\noutput = \"src/rows.csv\"\n");
  current_path("src/deep");
  check_same({"report"}, {"report", "../../build", "--rules", "../../mine"});
  must(kstat({"export"}));
  CHECK(read_file("../rows.csv") == must(kstat({"export", "../../build", "--rules", "hip", "--no-config"})).out);
  write_file("../kstat.toml", "inputs = \"../other.db\"\n");
  check_same({"report"}, {"report", "../../other.db"});
  std::filesystem::create_directory(".git");
  CHECK(run(kstat({"report"})).err == "kstat: no input: name one, or write inputs = [\"build\"] in kstat.toml\n");
}

TEST_CASE_FIXTURE(Project, "--config names another file, and --no-config reads none") {
  set("broken");
  write_file("src/ci.toml", "inputs = \"../other.db\"\n");
  check_same({"report", "--config", "src/ci.toml"}, {"report", "src/../other.db"});
  CHECK(contains(run(kstat({"report", "--no-config"})).err, "no input"));
  CHECK(contains(run(kstat({"diff", "--no-config"})).err, "name OLD, or write baseline"));
  CHECK(contains(run(kstat({"report", "--config", "none.toml"})).err, "none.toml: No such file"));
  CHECK(contains(run(kstat({"report", "--config", ""})).err, "--config needs a file"));
  CHECK(contains(run(kstat({"report", "--config", "src/ci.toml", "--no-config"})).err, "not both"));
}

TEST_CASE_FIXTURE(Project, "help and the version need no sound file, and help and completions have both options") {
  set("broken");
  CHECK(must(kstat({"--version"})).err == "");
  for (const Words& words : {Words{"check", "--help"}, {"run", "--help"}, {"generate", "bash"}, {"generate", "zsh"}}) {
    const std::string text = must(kstat(words)).out;
    CHECK(contains(text, "--config"));
    CHECK(contains(text, "--no-config"));
  }
  CHECK(contains(must(kstat({"generate", "fish"})).out, "-l no-config"));
  CHECK(contains(must(kstat({"generate", "man"})).out, "\\-\\-no\\-config"));
}

TEST_CASE_FIXTURE(Project, "explain takes one word as a kernel, unless it names an input") {
  set("inputs = [\"build\", \"other.db\"]\nrules = \"cuda\"\n[explain]\ndebug-dir = \"src\"\n");
  CHECK(contains(must(kstat({"explain"})).out, "flux"));
  check_same({"explain", "flux"}, {"explain", "build", "flux", "--rules", "cuda"});
  check_same({"explain", "halo"}, {"explain", "other.db", "halo", "--rules", "cuda"});
  check_same({"explain", "old.db"}, {"explain", "old.db", "--rules", "cuda"});
  check_same({"explain", "old.db", "flux"}, {"explain", "old.db", "flux", "--rules", "cuda"});
  CHECK(contains(run(kstat({"explain", "flix"})).err, "build and 1 other: no kernel is named 'flix'"));
  CHECK(contains(run(kstat({"explain", "gone.db"})).err, "gone.db: no such file"));
  CHECK(contains(run(kstat({"explain", "--no-config"})).err, "no input"));
}

TEST_CASE_FIXTURE(Project, "the command that explain suggests works with the same settings") {
  DeviceCode code;
  code.arch = "sm_90";
  code.registers = 64;
  code.stack_bytes = 48;
  code.spills = true;
  code.counts = CodeCounts{.instructions = 10, .stack_accesses = 6, .spill_accesses = 6};
  code.lines = {{{"flux.cpp", 3}, *code.counts}};
  Sample sample(4);
  sample.launch("sweep", host_site(64, "Sweep"), 3);
  sample.profile.device_code[sample.profile.sites.begin()->first] = {code};
  sample.save("spills.db");
  write_file("ci.toml", "inputs = [\"spills.db\", \"other.db\"]\n");
  const auto suggested = [] { return lines_of(must(kstat({"explain", "--config", "ci.toml"})).out).back(); };
  CHECK(suggested() == "Next: kstat explain sweep --lines --config ci.toml");
  // Now the kernel's name would be taken for an input.
  std::filesystem::create_directory("sweep");
  const Words words = split(suggested(), ' ');
  CHECK(contains(must(kstat({words.begin() + 2, words.end()})).out, "flux.cpp:3"));
}

TEST_CASE_FIXTURE(Project, "KSTAT_DB wins over run's output") {
  set("[run]\noutput = \"file.db\"\n");
  const Words job = kstat({"run", "sh", "-c", "echo $KSTAT_DB"});
  CHECK(contains(run(job).out, "/file.db"));
  CHECK(contains(run(job, {"KSTAT_DB=job.db"}).out, "/job.db"));
}

TEST_CASE_FIXTURE(Project, "an error about what the file set names its line") {
  CHECK(contains(refusal("\ninputs = [\"old.db\", \"gone\"]", {"report"}), "(kstat.toml:2 sets inputs)"));
  CHECK(contains(refusal("\ninputs = \"gone\"", {"explain", "flux"}), "(kstat.toml:2 sets inputs)"));
  CHECK(!contains(refusal("inputs = \"gone\"", {"report", "gone"}), "kstat.toml"));
  CHECK(contains(refusal("arch = \"sm_1\""), "(kstat.toml:1 sets arch)"));
  CHECK(contains(refusal("[check]\nmax-registers = \"1 KiB\"", {"check", "old.db"}), "kstat.toml:2: max-registers: "));
}

TEST_CASE_FIXTURE(Project, "run and flags take only their own tables, and go on without a faulty file") {
  const Words job{"run", "--", "sh", "-c", "echo pointers=$KSTAT_POINTERS"};
  const std::string flags = must(kstat({"flags"})).out;
  set("[run]\npointers = true\n[flags]\nreflect = true\n");
  CHECK(run(kstat(job)).out == "pointers=1\n");
  CHECK(contains(must(kstat({"flags"})).out, "-DKSTAT_REFLECT"));

  set("[run]\npointers = true\n[flags]\nreflect = true\n[check]\nstrct = true\n");
  const Result recorded = run(kstat(job));
  CHECK(recorded.out == "pointers=\n");
  CHECK(contains(recorded.err, "kstat.toml:6: strct: no such key; the nearest is strict. kstat run goes on without"));
  CHECK(must(kstat({"flags"})).out == flags);
  CHECK(run(kstat({"flags", "--config", "kstat.toml"})).status == 2);

  set("output = \"rows.txt\"\n");
  CHECK(contains(must(kstat({"generate", "bash"})).out, "complete"));
}

}  // namespace
}  // namespace kstat::test
