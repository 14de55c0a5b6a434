// The recipes of docs/ci.md: their own shell lines, run on a small project with nvcc.
#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/process.hpp"

namespace kstat::test {
namespace {

// The YAML block below a heading.
std::string recipe_for(const std::string& service) {
  const std::string page = read_file(source_path("docs/ci.md"));
  const std::size_t heading = page.find("\n## " + service + '\n');
  REQUIRE(heading != std::string::npos);
  const std::size_t start = page.find("```yaml\n", heading) + sizeof("```yaml");
  return page.substr(start, page.find("```", start) - start);
}

// What follows `start`, up to `end` or to the end of the text.
std::string yaml_part(const std::string& yaml, const std::string& start, const std::string& end) {
  const std::size_t at = yaml.find(start);
  REQUIRE_MESSAGE(at != std::string::npos, start);
  const std::string rest = yaml.substr(at + start.size());
  return rest.substr(0, rest.find(end));
}

std::string github_step(const std::string& name) {
  const std::string step = yaml_part(recipe_for("GitHub"), "- name: " + name + '\n', "\n      - ");
  const std::string script = yaml_part(step, " run: ", "\n      - ");
  return script.front() == '|' ? script.substr(1) : script;
}

std::string gitlab_script() {
  std::string script;
  for (const std::string& line : lines_of(yaml_part(recipe_for("GitLab"), "\n  script:\n", "\n  artifacts:")))
    script += yaml_part(line, "- ", "\n") + '\n';
  return script;
}

// No package has a Kokkos that links for CUDA, so the project is a library on Kokkos's headers. The packages that the
// recipes install are those of scripts/install-toolchains here.
struct RecipeProject : Scratch {
  RecipeProject() {
    std::filesystem::create_directory(".git");
    write_file("tank.cpp", read_file(source_path("tests/gpu/programs/one_kernel.cpp")));
    write_file("kstat.toml", "inputs = [\"build\"]\nbaseline = \"kstat.lock\"\n");
    write_file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
if(NOT Kokkos_ENABLE_CUDA OR NOT Kokkos_ARCH_HOPPER90)
  message(FATAL_ERROR "These headers are configured for CUDA and sm_90")
endif()
set(CMAKE_CUDA_ARCHITECTURES 90)
project(tank CUDA)
add_library(tank STATIC tank.cpp)
set_source_files_properties(tank.cpp PROPERTIES LANGUAGE CUDA)
target_compile_options(tank PRIVATE -std=c++17 --extended-lambda)
target_include_directories(tank SYSTEM PRIVATE )" KSTAT_TOOLCHAINS "/headers/cuda-4.5)\n");
  }

  Result shell(const std::string& script) const {
    write_file("summary.md", "");
    const std::string tools = KSTAT_TOOLCHAINS "/cuda12/bin:" KSTAT_TOOLCHAINS "/cuda-tools/bin:/usr/bin";
    return run({"bash", "-ec", script},
               {"PATH=" + build_path("bin") + ':' + tools, "GITHUB_STEP_SUMMARY=" + path("summary.md")});
  }

  Result expect(int status, const std::string& script) const {
    Result result = shell(script);
    REQUIRE_MESSAGE(result.status == status, script, "\n", result.out, result.err);
    return result;
  }

  static void edit(const std::string& from, const std::string& to) {
    std::string source = read_file("tank.cpp");
    write_file("tank.cpp", source.replace(source.find(from), from.size(), to));
  }
  static void rename_and_move_kernel() { edit("void fill(", "\n\nvoid refill("); }
  static void outgrow_argument() { edit("values[4]", "values[400]"); }
};

TEST_CASE_FIXTURE(Scratch, "actionlint passes the manual's workflow") {
  const std::string workflow = recipe_for("GitHub");
  write_file("kstat.yml", workflow);
  const Result result = run({KSTAT_TOOLCHAINS "/actionlint/bin/actionlint", "kstat.yml"});
  CHECK_MESSAGE(result.status == 0, result.out, result.err);
  write_file("broken.yml", workflow + "      - rnu: x\n");
  CHECK(run({KSTAT_TOOLCHAINS "/actionlint/bin/actionlint", "broken.yml"}).status == 1);
}

TEST_CASE_FIXTURE(RecipeProject, "GitHub's workflow gives a first lock, passes a harmless change and fails a bad one") {
  const std::string build = github_step("Build");
  const std::string check = github_step("Check");
  const std::string accept = github_step("Write this build's lock");
  expect(0, build);
  expect(2, check);
  CHECK(contains(read_file("summary.md"), "kstat.lock"));
  expect(0, accept);

  rename_and_move_kernel();
  expect(0, build);
  CHECK_FALSE(contains(expect(0, check).out, "::error"));
  CHECK(contains(read_file("summary.md"), "Passed"));
  CHECK(contains(read_file("kstat.sarif"), "\"results\": []"));

  outgrow_argument();
  expect(0, build);
  CHECK(contains(expect(1, check).out, "::error file=tank.cpp,line=11,"));
  CHECK(contains(read_file("summary.md"), "Failed"));
  CHECK(contains(read_file("summary.md"), "tank.cpp:11"));
  CHECK(contains(read_file("kstat.sarif"), "\"startLine\": 11"));

  expect(0, accept);
  expect(0, check);
}

TEST_CASE_FIXTURE(RecipeProject, "GitLab's job has the check's status, and leaves the lock that accepts its build") {
  const std::string job = gitlab_script();
  expect(2, job);
  expect(0, job);
  outgrow_argument();
  CHECK(contains(expect(1, job).out, "tank.cpp:9"));
  CHECK(contains(read_file("kstat.md"), "Failed"));
  expect(0, job);
}

}  // namespace
}  // namespace kstat::test
