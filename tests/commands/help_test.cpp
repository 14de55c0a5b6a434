#include <doctest/doctest.h>

#include <algorithm>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

Words command_names() {
  const std::string help = must(kstat({"--help"})).out;
  Words names;
  for (const std::string& line : lines_of(help.substr(0, help.find("Examples:")))) {
    if (line.rfind("  ", 0) == 0 && line.at(2) != '-') names.push_back(split(line, ' ').at(2));
  }
  REQUIRE(names.size() >= 12);
  return names;
}

TEST_CASE_FIXTURE(Scratch,
                  "each command's help has examples, and the man page and the manual have each of its options") {
  must(kstat({"generate", "man", "-o", "kstat.1"}));
  const Result man = must({"groff", "-man", "-Tascii", "-ww", "-P-cbou", "-rLL=200n", "kstat.1"});
  CHECK(man.err == "");
  const std::string manual = read_file(source_path("docs/commands.md"));
  for (const std::string& name : command_names()) {
    CAPTURE(name);
    const std::string help = must(kstat({name, "--help"})).out;
    CHECK(must(kstat({"help", name})).out == help);
    const std::string example = lines_of(help.substr(help.find("Examples:"))).at(1).substr(2);
    CHECK(contains(example, "kstat " + name));
    CHECK(contains(man.out, example));
    CHECK(contains(manual, "`kstat " + name));
    for (const std::string& line : lines_of(help)) {
      if (line.rfind("  --", 0) != 0) continue;
      const std::string option = split(line, ' ').at(2);
      CHECK_MESSAGE(contains(man.out, option), option);
      CHECK_MESSAGE(contains(manual, option), option);
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "bash, fish and zsh complete commands, options and their values") {
  for (const char* shell : {"bash", "fish"}) must(kstat({"generate", shell, "-o", shell}));
  must(kstat({"generate", "zsh", "-o", "_kstat"}));
  const std::string in_bash = R"(source ./bash; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _kstat kstat "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")";
  // zsh completes only on a terminal.
  const std::string in_zsh = R"(zmodload zsh/zpty; zpty z zsh -f
    zpty -w z 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; kstat() { print -r -- "${@[-1]}" >got; exit }'
    zpty -w z "$1"$'\t'; zpty -r z >/dev/null; cat got)";
  for (const auto& typed : {std::pair{"kstat rep", "report\n"},
                            {"kstat check --base", "--baseline\n"},
                            {"kstat export --format tr", "trace\n"},
                            {"kstat ctl 1 pa", "pause\n"}}) {
    CHECK(must({"bash", "-c", in_bash, "bash", typed.first}).out == typed.second);
    CHECK(must({"fish", "--no-config", "-c", "source ./fish; complete -C $argv[1] | cut -f1", typed.first},
               {"HOME=" + path()})
              .out == typed.second);
    CHECK(must({"zsh", "-fc", in_zsh, "zsh", typed.first}, {"TERM=xterm"}).out == typed.second);
  }
}

TEST_CASE("the help groups the commands by their purpose, within 80 columns") {
  const std::string help = must(kstat({"--help"})).out;
  CHECK(contains(help, "\nCatch faults before they are merged:\n  check "));
  CHECK(contains(help, "\nRecord a run:\n  run "));
  for (const std::string& line : lines_of(help)) CHECK_MESSAGE(line.size() <= 80, line);
}

TEST_CASE("a mistyped command gets a suggestion, and --version the version") {
  CHECK(run(kstat({"reprot", "app.db"})).err == "kstat: no command named 'reprot'; did you mean 'report'?\n");
  CHECK(contains(run(kstat({"zzzzzz"})).err, "see kstat --help"));
  const std::string version = must(kstat({"--version"})).out;
  CHECK(contains(read_file(source_path("CMakeLists.txt")), "VERSION " + version.substr(6, version.size() - 7) + ' '));
}

TEST_CASE_FIXTURE(Scratch, "tables fit a terminal, and output under head is quiet") {
  for (const Id run_id : {1U, 2U}) {
    Sample sample(run_id);
    for (std::uint64_t i = 1; i < 3000; ++i)
      sample.launch(std::string(150, 'k') + std::to_string(i), host_site(40 * i * run_id), i * 1000);
    sample.save(std::to_string(run_id) + ".db");
  }
  const Words variables{"KSTAT=" + build_path("bin/kstat"), "NO_COLOR=1"};
  for (const std::string command : {"report 1.db", "diff 1.db 2.db", "check 2.db --baseline 1.db"}) {
    const Words lines =
        lines_of(run({"script", "-qc", "stty cols 80; \"$KSTAT\" " + command, "/dev/null"}, variables).out);
    CHECK(lines.size() > 20);
    for (const std::string& line : lines) {
      const auto is_character = [](char byte) { return byte != '\r' && (byte & 0xC0) != 0x80; };
      if (!contains(line, "Next: ")) CHECK_MESSAGE(std::count_if(line.begin(), line.end(), is_character) <= 80, line);
    }
  }
  for (const std::string trap : {"", "trap '' PIPE; "}) {
    CHECK(must({"sh", "-c", trap + "\"$KSTAT\" export 1.db | head -1"}, variables).err == "");
  }
}

}  // namespace
}  // namespace kstat::test
