#include "project.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Project, "a wrong key, table or value is named with its line, whichever command runs") {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\ninput = \"build\"", "2: input: no such key; the nearest is inputs\n"},
           {"[check]\n\nmax-stak = 0", "3: max-stak: no such key; the nearest is max-stack\n"},
           {"[check]\n--strict = true", "2: --strict: no such key; the nearest is strict\n"},
           {"[check]\nclosure_size = 1", "2: closure_size: no such key; the nearest is max-closure-size\n"},
           {"[lint]\nmax-stak = 0", "2: max-stak: no such key; the nearest is max-stack, which belongs under [check]"},
           {"[lint]\nmax-stack = 0", "2: max-stack: not a key of [lint]; it belongs under [check]\n"},
           {"[merge]\ninputs = \"a\"", "2: inputs: not a key of [merge]; it belongs at the top level"},
           {"pointers = true", "1: pointers: not a key of the top level; it belongs under [run]\n"},
           {"\n[chekc]", "2: [chekc]: no such command; the nearest is [check]\n"},
           {"[inputs]", "1: [inputs]: no such command; it is a key"},
           {"[[check]]", "1: check: a command; put its keys below one line of [check]"},
           {"[check]\nmax-stack = 0\nMax_Stack = 1", "3: Max_Stack: line 2 sets it too"},
           {"[check]\nstrict = \"yes\"", "2: strict: write true or false"},
           {"[check]\nmax-stack = -1", "2: max-stack: "},
           {"[check]\nmax-stack = \"lots\"", "2: max-stack: "},
           {"top = 1.5", "1: top: '1.5' is not a whole number"},
           {"[export]\nformat = \"html\"", "2: format: 'html' is not one of csv, json"},
           {"format = \"pdf\"", "1: format: 'pdf' is not one of "},
           {"rules = \"cdua\"", "1: rules: cdua: no such rule set"},
           {"arch = [\"sm_80\", \"sm_90\"]", "1: arch: write one text"},
           {"inputs = [[\"build\"]]", "1: inputs: write a text"},
           {"inputs = true", "1: inputs: write a text"},
           {"baseline = 2024-01-02", "1: baseline: write "},
           {"inputs = \"\"", "1: inputs: the path is empty"},
           {"inputs = \"build\\new\"", "1: inputs: 'build\\new' has a control character"},
           {"inputs = \"a\\u0000b\"", "1: inputs: 'a\\x00b' has a control character"},
           {"\"{}\\u001b[2J\\u0000\" = 1", "1: {}\\x1b[2J\\x00: no such key"}}) {
    const std::string said = refusal(text);
    CHECK_MESSAGE(contains(said, "kstat: kstat.toml:" + message), said);
  }
}

TEST_CASE_FIXTURE(Project, "the file may start no program, change no build and accept nothing") {
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {"[tune]\nbuild = \"touch ran\"", "2: build: refused, since it would start a program"},
           {"[tune]\nRUN = \"touch ran\"", "2: RUN: refused, since it would start a program"},
           {"run = \"touch ran\"", "1: run: refused, since it would start a program"},
           {"[flags]\ncompiler = \"touch ran\"", "2: compiler: refused, since it would start a program"},
           {"[flags]\ndebug = true", "2: debug: refused, since it would start the compiler"},
           {"[flags]\ntuning = \"mine.hpp\"", "2: tuning: refused, since it would put a header into the build"},
           {"[check]\naccept = true", "2: accept: refused, since it would make every check pass"},
           {"config = \"other.toml\"", "1: config: refused, since it would choose other settings"},
           {"[check]\nno_config = true", "2: no_config: refused, since it would choose other settings"},
           {"[run]\ncommand = \"touch ran\"", "2: command: no such key"}}) {
    const std::string said = refusal(text, {"tune", "old.db", "-o", "tuning.hpp"});
    CHECK_MESSAGE(contains(said, reason), said);
    CHECK(must(kstat({"flags"})).out == must(kstat({"flags", "--no-config"})).out);
  }
  CHECK(!std::filesystem::exists("ran"));
}

TEST_CASE_FIXTURE(Project, "the file's output stays in its folder and out of .git") {
  namespace fs = std::filesystem;
  fs::create_directory("src/.git");
  fs::create_directory_symlink("../build", "src/away");
  fs::create_directory_symlink(".git", "src/hidden");
  fs::create_directory_symlink("deep", "src/near");
  fs::create_symlink("../new.csv", "src/dangling");
  const auto export_to = [&](const std::string& output) {
    write_file("src/kstat.toml", "[export]\noutput = \"" + output + "\"\n");
    return run(kstat({"export", "old.db", "--config", "src/kstat.toml"}));
  };
  for (const std::string& output : Words{"../new.csv", path("new.csv"), "away/new.csv", "away/../new.csv",
                                         "missing/../away/new.csv", "../src2/new.csv"}) {
    CHECK_MESSAGE(contains(export_to(output).err, "leads outside this file's folder"), output);
  }
  CHECK(contains(export_to("dangling").err, "leads through a broken link"));
  for (const char* output : {".git/config", "hidden/config", "deep/.GIT/config"}) {
    CHECK_MESSAGE(contains(export_to(output).err, "leads into .git"), output);
  }
  CHECK(!fs::exists("new.csv"));
  CHECK(files_in("build") == Words{"app.db"});
  CHECK(files_in("src/.git").empty());
  CHECK(export_to("near/new.csv").status == 0);
  CHECK(contains(read_file("src/deep/new.csv"), "flux"));
  CHECK(contains(export_to("-").out, "flux"));
  CHECK(contains(refusal("[run]\noutput = \"%h/app.db\""), "2: output: refused, since a pattern"));
}

TEST_CASE_FIXTURE(Project, "-o overwrites neither the settings nor a file that they name") {
  const std::string text = "inputs = \"sizes.csv\"\n";
  write_file("sizes.csv", "size,count,name\n8,1,flux\n");
  set(text);
  write_file("ci.toml", text);
  std::filesystem::create_symlink("kstat.toml", "link");
  for (const Words& words : {Words{"report", "-o", "kstat.toml"},
                             {"report", "-o", "link"},
                             {"report", "old.db", "--no-config", "-o", "src/../kstat.toml"},
                             {"report", "--config", "ci.toml", "-o", "ci.toml"},
                             {"run", "-o", "kstat.toml", "true"},
                             {"report", "-o", "sizes.csv"},
                             {"explain", "-o", "sizes.csv"}}) {
    CHECK_MESSAGE(contains(run(kstat(words)).err, "which -o would overwrite"), words);
  }
  CHECK(read_file("kstat.toml") == text);
  CHECK(read_file("ci.toml") == text);
  CHECK(
      contains(refusal("output = \"kstat.toml\""), "would overwrite; choose another name (kstat.toml:1 sets output)"));
}

}  // namespace
}  // namespace kstat::test
