#include "render/annotations.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "render/sarif.hpp"

namespace kstat::test {
namespace {

std::vector<render::Annotation> numbered(const std::string& level, std::uint64_t count) {
  std::vector<render::Annotation> all;
  for (std::uint64_t line = 1; line <= count; ++line) {
    all.push_back({.rule = "larger-stack",
                   .title = "Uses more stack",
                   .level = level,
                   .message = "::worse ##[error]",
                   .file = "::a.cpp",
                   .line = line});
  }
  return all;
}

Words lines_starting(const std::string& text, const std::string& start) {
  Words found;
  for (const std::string& line : lines_of(text)) {
    if (line.rfind(start, 0) == 0) found.push_back(line);
  }
  return found;
}

// One kernel, "fill", whose closure is past 511 bytes and which captures `this`.
Sample tank_at(const std::string& file, std::uint64_t line) {
  Sample sample;
  sample.launch("fill", host_site(1000), 1);
  const Member member{0, false, "this", "Tank*", 0, 8, 8};
  sample.profile.layouts[sample.profile.sites.begin()->first] = {file, line, {member}, true};
  return sample;
}

// The one run of a SARIF log, which has all that GitHub's "SARIF support for code scanning" marks as required.
nlohmann::json complete_run(const std::string& text) {
  const nlohmann::json log = nlohmann::json::parse(text);
  const auto has_text = [](const nlohmann::json& object, const std::string& path) {
    CHECK_MESSAGE(object.value(nlohmann::json::json_pointer(path), std::string()) != "", path);
  };
  for (const char* path : {"/$schema", "/version", "/runs/0/tool/driver/name"}) has_text(log, path);
  nlohmann::json run = log.at("runs").at(0);
  const nlohmann::json& rules = run.at("tool").at("driver").at("rules");
  for (const nlohmann::json& rule : rules) {
    for (const char* path : {"/id", "/shortDescription/text", "/fullDescription/text", "/help/text"})
      has_text(rule, path);
  }
  for (const nlohmann::json& result : run.at("results")) {
    CHECK(result.at("ruleId") == rules.at(result.at("ruleIndex").get<std::size_t>()).at("id"));
    for (const char* path : {"/message/text", "/partialFingerprints/primaryLocationLineHash",
                             "/locations/0/physicalLocation/artifactLocation/uri"})
      has_text(result, path);
    const nlohmann::json& region = result.at("locations").at(0).at("physicalLocation").at("region");
    CHECK(region.at("startLine") >= 1);
    CHECK(region.at("endLine") == region.at("startLine"));
    CHECK(region.at("startColumn") >= 1);
    CHECK(region.at("endColumn") > region.at("startColumn"));
  }
  return run;
}

nlohmann::json sarif_of_check(const Words& options) {
  return complete_run(run(kstat(Words{"check", "app.db", "--format", "sarif"} + options)).out);
}

TEST_CASE("GitHub gets ten annotations of a level at most, and then the tenth counts those that only the log has") {
  std::vector<render::Annotation> all = numbered("error", 25);
  for (const auto& more : {numbered("warning", 10), numbered("note", 11)})
    all.insert(all.end(), more.begin(), more.end());
  std::ostringstream out;
  render::write_github(out, all);
  const std::string text = out.str();

  const Words errors = lines_starting(text, "::error ");
  REQUIRE(errors.size() == 10);
  CHECK(contains(errors[0], ",line=1,title=Uses more stack::"));
  CHECK(contains(errors[8], ",line=9,"));
  CHECK(contains(errors[9], "::16 more errors "));
  CHECK(lines_starting(text, "error: ::a.cpp:").size() == 16);
  CHECK(contains(lines_starting(text, "::warning ").at(9), ",line=10,"));
  CHECK(contains(lines_starting(text, "::notice ").at(9), "::2 more notes "));
  CHECK(lines_starting(text, "::").size() == 30);
  CHECK_FALSE(contains(text, "##["));
}

TEST_CASE("SARIF keeps the first results that code scanning takes, and counts the others") {
  std::vector<render::Annotation> all = numbered("error", 5'003);
  std::ostringstream many;
  CHECK(render::write_sarif(many, "1", all) == 3);
  const nlohmann::json run = nlohmann::json::parse(many.str())["runs"][0];
  CHECK(run["results"].size() == 5'000);
  CHECK(run["results"].back()["locations"][0]["physicalLocation"]["region"]["startLine"] == 5'000);
  CHECK(contains(run["invocations"].dump(), "3 more findings"));

  all.resize(11);
  for (render::Annotation& one : all) one.message.assign(1'000'000, 'x');
  std::ostringstream large;
  CHECK(render::write_sarif(large, "1", all) == 3);
  CHECK(large.str().size() < 10'000'000);
}

TEST_CASE("a SARIF rule is described by its title and its help, and no description is empty or too long") {
  std::vector<render::Annotation> all;
  for (const std::string& help : Words{"Shrink the array.", "", std::string(2'000, 'x')}) {
    all.push_back({.rule = "rule-" + std::to_string(all.size()),
                   .title = "Uses more stack",
                   .level = "error",
                   .message = "m",
                   .help = help,
                   .file = "a.cpp",
                   .mark = {.fingerprint = "1:1"}});
  }
  std::ostringstream out;
  render::write_sarif(out, "1", all);
  const nlohmann::json rules = complete_run(out.str())["tool"]["driver"]["rules"];
  CHECK(rules[0]["shortDescription"]["text"] == "Uses more stack");
  CHECK(rules[0]["fullDescription"]["text"] == "Uses more stack. Shrink the array.");
  CHECK(rules[0]["help"]["text"] == "Shrink the array.");
  CHECK(rules[2]["fullDescription"]["text"] == "Uses more stack");
}

TEST_CASE("no label or path can end an annotation or begin another, and SARIF stays JSON with a plain URI") {
  std::mt19937 random(13);
  for (int i = 0; i < 500; ++i) {
    const std::string label = awkward_text(random) + "\n::error::x\r%0A##[error]y";
    const std::vector<render::Annotation> one{{.rule = "host-view",
                                               .title = "a,b::" + label,
                                               .level = "error",
                                               .message = label,
                                               .file = "a,line=9::" + awkward_text(random),
                                               .line = 7}};
    std::ostringstream github;
    render::write_github(github, one);
    const std::string text = github.str();
    REQUIRE(text.find_first_of("\r\n") == text.size() - 1);
    CHECK_FALSE(contains(text, "%0A"));
    CHECK_FALSE(contains(text, "##["));
    const Words properties = split(text.substr(0, text.find("::", 2)), ',');
    REQUIRE(properties.size() == 3);
    CHECK(properties[1] == "line=7");

    std::ostringstream sarif;
    render::write_sarif(sarif, "1", one);
    const nlohmann::json place = nlohmann::json::parse(sarif.str())["runs"][0]["results"][0]["locations"][0];
    const std::string uri = place["physicalLocation"]["artifactLocation"]["uri"];
    CHECK(uri.find_first_of(" :,#?\\\"") == std::string::npos);
  }
}

TEST_CASE_FIXTURE(Scratch, "lint and check give paths from the repository's root, wherever they are run") {
  for (const char* folder : {".git", "build"}) std::filesystem::create_directory(folder);
  tank_at(path("src/my tank.cpp"), 7).save("build/app.db");
  std::filesystem::current_path("build");
  CHECK(contains(must(kstat({"lint", "app.db", "--format", "github"})).out,
                 "::warning file=src/my tank.cpp,line=7,title="));
  const Words check{"check", "app.db", "--max-closure-size", "511", "--format"};
  CHECK(contains(run(kstat(check + Words{"github"})).out, "::error file=src/my tank.cpp,line=7,title="));
  for (const Words& command : {check, Words{"lint", "app.db", "--format"}}) {
    const nlohmann::json result = complete_run(run(kstat(command + Words{"sarif"})).out)["results"][0];
    CHECK(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/my%20tank.cpp");
    CHECK(result["locations"][0]["physicalLocation"]["region"]["startLine"] == 7);
  }
}

TEST_CASE_FIXTURE(Scratch, "a SARIF result covers its line, and keeps its fingerprint when the line moves") {
  const auto result_for = [this](const std::string& source, std::uint64_t line) {
    write_file("tank.cpp", source);
    std::filesystem::remove("app.db");
    tank_at(path("tank.cpp"), line).save("app.db");
    return sarif_of_check({"--max-closure-size", "511"})["results"][0];
  };
  const nlohmann::json first = result_for("  fill();\n}\n", 1);
  const nlohmann::json& region = first["locations"][0]["physicalLocation"]["region"];
  CHECK(region["startColumn"] == 3);
  CHECK(region["endColumn"] == 10);
  CHECK(result_for("// A tank.\n\n    fill();\n}\n", 3)["partialFingerprints"] == first["partialFingerprints"]);
  CHECK(result_for("  drain();\n}\n", 1)["partialFingerprints"] != first["partialFingerprints"]);
  // The file is shorter than it was in the build.
  CHECK(result_for("", 7)["partialFingerprints"] == result_for("\n", 9)["partialFingerprints"]);
}

TEST_CASE_FIXTURE(Scratch, "a failure with no source line is at the project's settings, or else at its binary") {
  Sample().launch("fill", host_site(1000), 1).launch("drain", host_site(2000, "Drain"), 1).save("app.db");
  write_file("budget.csv", "label,max_closure_size\nabsent,1\n*,511\n");
  const auto files_of = [](const nlohmann::json& run) {
    Words files;
    for (const auto& result : run["results"])
      files.push_back(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]);
    return files;
  };
  const nlohmann::json bare = sarif_of_check({"--budget", "budget.csv", "--strict"});
  REQUIRE(bare["results"].size() == 2);
  CHECK(contains(files_of(bare)[0], "app"));
  CHECK(bare["results"][0]["partialFingerprints"] != bare["results"][1]["partialFingerprints"]);
  CHECK(contains(bare["invocations"].dump(), "absent"));

  write_file("kstat.toml", "# The project's settings.\n");
  CHECK(files_of(sarif_of_check({"--budget", "budget.csv"})) == Words(2, "kstat.toml"));
  CHECK(files_of(sarif_of_check({"--budget", "budget.csv", "--strict"})) == Words(3, "kstat.toml"));
}

TEST_CASE_FIXTURE(Scratch, "a gap that fails is an error, and comes before a note; --top says what it left out") {
  Site borderline = host_site(464, "f()::<lambda(int)>");
  borderline.traits = KSTAT_TRAIT_LAMBDA;
  Sample().launch("near", borderline, 1).launch("far", host_site(2000, "Far"), 1).save("app.db");
  write_file("budget.csv", "label,max_closure_size\nabsent,1\n*,511\n");
  write_file("kstat.toml", "");
  const Words strict{"--budget", "budget.csv", "--strict"};
  const nlohmann::json results = sarif_of_check(strict)["results"];
  REQUIRE(results.size() == 3);
  CHECK(results[0]["ruleId"] == "closure-size");
  CHECK(results[1]["level"] == "error");
  CHECK(contains(results[1]["message"].dump(), "absent"));
  CHECK(results[2]["ruleId"] == "borderline");

  const std::string out = run(kstat(Words{"check", "app.db", "--format", "github", "--top", "1"} + strict)).out;
  CHECK(lines_starting(out, "::error ").size() == 2);
  CHECK_FALSE(contains(out, "::near: "));
  CHECK(contains(out, "::--top left out 1 more finding."));
}

}  // namespace
}  // namespace kstat::test
