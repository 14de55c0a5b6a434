#include "render/annotations.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

TEST_CASE("no label or path can end an annotation or begin another, and SARIF stays JSON with a plain URI") {
  std::mt19937 random(13);
  for (int i = 0; i < 500; ++i) {
    const std::string label = awkward_text(random) + "\n::error::x\r%0A##[error]y";
    const std::vector<render::Annotation> one{
        {"host-view", "error", label, "", "a,line=9::" + awkward_text(random), 7}};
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
  Sample sample;
  sample.launch("fill", host_site(1000), 1);
  const Member member{0, false, "this", "Tank*", 0, 8, 8};
  sample.profile.layouts[sample.profile.sites.begin()->first] = {path("src/my tank.cpp"), 7, {member}, true};
  sample.save("build/app.db");
  std::filesystem::current_path("build");
  CHECK(contains(must(kstat({"lint", "app.db", "--format", "github"})).out,
                 "::warning file=src/my tank.cpp,line=7,title=captures-this::fill: "));
  const Words check{"check", "app.db", "--max-closure-size", "511", "--format"};
  CHECK(contains(run(kstat(check + Words{"github"})).out, "::error file=src/my tank.cpp,line=7,title=closure-size::"));
  for (const Words& command : {check, Words{"lint", "app.db", "--format"}}) {
    const nlohmann::json log = nlohmann::json::parse(run(kstat(command + Words{"sarif"})).out);
    const nlohmann::json& result = log["runs"][0]["results"][0];
    CHECK(result["ruleId"] == log["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
    CHECK(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/my%20tank.cpp");
    CHECK(result["locations"][0]["physicalLocation"]["region"]["startLine"] == 7);
  }
}

}  // namespace
}  // namespace kstat::test
