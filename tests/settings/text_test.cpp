#include <algorithm>

#include "project.hpp"

namespace kstat::test {
namespace {

const std::string sample_settings =
    "# The project's settings.\ninputs = [\"build\", \"other.db\"]\nrules = \"cuda\"\n\n"
    "[check]\nmax-closure-size = \"512 B\"\ntop = 5\n";
const Words sample_words{"check", "build", "other.db", "--rules", "cuda", "--max-closure-size", "512", "--top", "5"};

std::string with_line_ends(const std::string& end) {
  std::string text;
  for (const std::string& line : lines_of(sample_settings)) text += line + end;
  return text;
}

std::string as_utf16(const std::string& ascii, bool is_big_endian) {
  std::string text;
  for (const char c : ascii) text += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return text;
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST_CASE_FIXTURE(Project, "a file means the same however an editor saved it") {
  for (const std::string& text :
       {with_line_ends("\r\n"), with_line_ends("\r"), with_line_ends(" \t\n\n  "), with_line_ends(" # größe\n"),
        "\xEF\xBB\xBF" + sample_settings, "\xFF\xFE" + as_utf16(with_line_ends("\r\n"), false),
        "\xFE\xFF" + as_utf16(sample_settings, true), sample_settings.substr(0, sample_settings.size() - 1)}) {
    set(text);
    CHECK(check_same({"check"}, sample_words).status == 1);
  }
  for (const char* nothing : {"", "\xEF\xBB\xBF", "# Later.", "[check]"}) {
    set(nothing);
    check_same({"report", "old.db"}, {"report", "old.db"});
  }
}

TEST_CASE_FIXTURE(Project, "what TOML forbids gets the line and the cause") {
  for (const auto& [line, cause] :
       std::vector<std::pair<std::string, std::string>>{{"arch = sm_90", "in straight quotes"},
                                                        {"arch = “sm_90”", "in straight quotes"},
                                                        {"arch: \"sm_90\"", "write key = "},
                                                        {"\u00A0arch = \"sm_90\"", "no-break or invisible space"},
                                                        {"inputs = \"build\\app\"", "write / or \\\\ for a \\"},
                                                        {"top = 2", "redefine"},
                                                        {"<<<<<<< HEAD", "resolve this merge conflict"}}) {
    const std::string said = refusal("top = 1\n" + line + '\n');
    CHECK_MESSAGE(contains(said, "kstat.toml:2: not TOML: "), said);
    CHECK_MESSAGE(contains(said, cause), said);
  }
  CHECK(contains(refusal("# gr\xF6\xDF\n"), "save the file as UTF-8"));
  CHECK(contains(refusal(as_utf16(sample_settings, false)), "with no byte order mark"));
}

TEST_CASE_FIXTURE(Project, "a file that is too large, too deep or no file is refused") {
  CHECK(contains(refusal(repeated("# ", 600'000)), "larger than 1 MiB"));
  CHECK(contains(refusal("a = " + repeated("[", 100'000)), "nested"));
  CHECK(contains(refusal("a = " + repeated("{a=", 100'000)), "nested"));
  CHECK(contains(refusal(repeated("a.", 400'000) + "a = 1"), "more than 4000 dots"));
  CHECK(contains(refusal('[' + repeated("a.", 4000) + "a]"), "[a]: no such command"));
  CHECK(refusal(repeated("a", 1'000'000) + " = 1").size() < 200);
  std::filesystem::remove("kstat.toml");
  std::filesystem::create_symlink("/dev/zero", "kstat.toml");
  CHECK(contains(run(kstat({"report", "old.db"})).err, "kstat.toml: a pipe or a device"));
}

TEST_CASE_FIXTURE(Project, "random settings give what the same options give on the command line") {
  std::mt19937 random(1);
  const std::vector<std::pair<std::string, Words>> options{{"format", {"table", "csv", "json"}},
                                                           {"rules", {"cuda", "hip"}},
                                                           {"top", {"0", "1"}},
                                                           {"filter", {"flux", "a", "[a,b]", "--top"}}};
  for (int round = 0; round < 25; ++round) {
    std::string top = "inputs = 'build'\n";
    std::string table = "[report]\n";
    Words typed{"report"};
    Words expected{"report", "build"};
    for (const auto& [key, values] : options) {
      std::string winner;
      for (std::string* text : {&top, &table}) {
        if (random() % 2 == 0) *text += key + " = '" + (winner = values[random() % values.size()]) + "'\n";
      }
      if (random() % 3 == 0) typed = typed + Words{"--" + key, winner = values[random() % values.size()]};
      if (!winner.empty()) expected = expected + Words{"--" + key, winner};
    }
    CAPTURE(top + table);
    set(top + table);
    check_same(typed, expected);
  }
}

TEST_CASE_FIXTURE(Project, "a damaged file is read, or refused in one safe line that names it") {
  std::mt19937 random(2);
  const std::string marks = "[]{}=.,\"'#\\\n -+_:0e\x1b\xff";
  for (int round = 0; round < 200; ++round) {
    std::string text = sample_settings;
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 3;
      text.replace(at, removed, round % 8 == 0 ? awkward_text(random) : std::string(1, marks[random() % marks.size()]));
    }
    CAPTURE(text);
    set(text);
    const Result result = run(kstat({"export", "old.db", "--rules", "cuda"}));
    if (result.status == 0) continue;
    REQUIRE(result.status == 2);
    CHECK(contains(result.err, "kstat.toml"));
    CHECK(std::count_if(result.err.begin(), result.err.end(), [](unsigned char byte) { return byte < ' '; }) == 1);
  }
}

}  // namespace
}  // namespace kstat::test
