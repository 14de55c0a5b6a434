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
  for (const char* page : {"README.md", "docs/tutorial.md", "docs/tuning.md", "docs/lint.md", "docs/slow-code.md"}) {
    std::vector<Example> examples = examples_in(read_file(source_path(page)), Needs::nvcc);
    REQUIRE(examples.size() >= 2);
    examples.insert(examples.begin(), source);
    CHECK_MESSAGE(differences(examples) == "", page);
  }
}

}  // namespace
}  // namespace kstat::test
