#include "harness/manual.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch, "the manual's commands for nvcc print what it shows") {
  std::filesystem::copy(source_path("examples/simulation"), ".");
  for (const char* folder : {"scripts", "examples"})
    std::filesystem::create_directory_symlink(source_path(folder), folder);
  // The tutorial's first steps leave this database.
  must(kstat({"run", "-o", "before.db", "--", build_path("examples/bin/simulation")}));
  const Example source{0, "source=" + source_path(""), {}};
  for (const char* page : {"docs/tutorial.md", "docs/tuning.md", "docs/lint.md", "docs/slow-code.md"}) {
    std::vector<Example> examples = examples_in(read_file(source_path(page)), Needs::nvcc);
    REQUIRE(examples.size() >= 2);
    examples.insert(examples.begin(), source);
    CHECK_MESSAGE(differences(examples) == "", page);
  }
}

// The pull request adds a debug print, and drops a local variable so that a lambda captures all of `params`.
TEST_CASE_FIXTURE(Scratch, "the README's check is that of a real pull request") {
  std::filesystem::copy(source_path("examples/simulation"), ".");
  must({"bash", "-euc", R"(
    build() { "$1" cuda-3.4 -c -g -lineinfo $("$2" flags) hydro.cpp -o build/hydro.o; }
    mkdir build
    echo 'inputs = ["build"]' >kstat.toml
    build "$@"
    "$2" check --accept
    sed -i -e '/^void advance(/a printf("%g", fields.primitive(2, 2).density);' \
      -e 's/to_primitive(q(i, j), gamma)/to_primitive(q(i, j), params.gamma)/' hydro.cpp
    build "$@")",
        "bash", source_path("scripts/compile"), build_path("bin/kstat")});
  std::vector<Example> examples = examples_in(read_file(source_path("README.md")), Needs::nvcc);
  examples.push_back({0, "echo $?", {"1"}});
  CHECK(differences(examples) == "");
}

}  // namespace
}  // namespace kstat::test
