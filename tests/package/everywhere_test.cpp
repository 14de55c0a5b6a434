#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "harness/toolchain.hpp"
#include "hooking/projects.hpp"

namespace kstat::test {
namespace {

const Words unhooked{"-DCMAKE_CXX_FLAGS=-DUNHOOKED"};

// The project builds without kstat. With it, each of its files finds the hook.
void check_hooks(const std::string& project, std::size_t files, const Words& arguments = {}) {
  CHECK(Projects::build(project, "plain", arguments + unhooked) == files);
  CHECK(Projects::build(project, "build", arguments + Words{Projects::hook_argument()}) == files);
}

TEST_CASE_FIXTURE(Projects, "the projects' files do not compile unless they are hooked") {
  CHECK_THROWS_WITH(build("old", "build", {}), doctest::Contains("The hook is not as expected"));
}

TEST_CASE_FIXTURE(Projects,
                  "the CMake argument hooks every kind of target, in folders that are added twice or nested") {
  check_hooks("folders", 12, {"-GNinja"});
}

TEST_CASE_FIXTURE(Projects, "the CMake argument hooks a project whose build folder is one of its subdirectories") {
  CHECK(build("own_binary_dir/src", "own_binary_dir/problem", {hook_argument()}) == 2);
}

TEST_CASE_FIXTURE(Projects, "the CMake argument hooks a project that is built among its sources") {
  CHECK(build("precompiled", "precompiled", {hook_argument()}) == 8);
}

TEST_CASE_FIXTURE(Projects, "the CMake argument leaves a project its flags, names, trials and deferred calls") {
  check_hooks("meddling", 3);
}

TEST_CASE_FIXTURE(Projects, "the CMake argument leaves a project its old policies") { check_hooks("old", 1); }

TEST_CASE_TEMPLATE("the CMake argument hooks files with and without precompiled headers", Compiler, Gcc, Clang) {
  const Projects projects;
  check_hooks("precompiled", 8, {"-GNinja", std::string("-DCMAKE_CXX_COMPILER=") + Compiler::command});
}

TEST_CASE_FIXTURE(Projects, "the CMake argument leaves a project its own CMAKE_PROJECT_INCLUDE") {
  CHECK(build("own_include", "build", {hook_argument()}) == 1);
}

TEST_CASE_FIXTURE(Projects, "the first release's CMake argument, which users' scripts may hold, still hooks") {
  const std::string argument = hook_argument();
  CHECK(build("old", "build", {"-DCMAKE_PROJECT_INCLUDE" + argument.substr(argument.find('='))}) == 1);
}

TEST_CASE_FIXTURE(Projects, "Make compiles again when the hook is added or moved, and not otherwise") {
  write_file("hooked.h", "");
  CHECK(build("old", "build", {"-GUnix Makefiles"}) == 1);
  CHECK(build("old", "build", {hook_argument()}) == 1);
  CHECK(build("old", "build", {hook_argument()}) == 0);
  CHECK(build("old", "build", {hook_argument_in("other")}) == 1);
}

TEST_CASE_FIXTURE(Projects, "the CMake arguments put a tuning header first, and a change to it compiles again") {
  must(kstat({"tune", "--threshold", "100", "-o", "my tuning.hpp"}));
  write_file("hooked.h", "#if !defined(KSTAT_TUNING) || !defined(KSTAT_HOOK_HPP)\n#error Not tuned\n#endif\n");
  const std::string printed = must(kstat({"flags", "--cmake", "--tuning", "my tuning.hpp"})).out;
  const Words arguments = lines_of(must({"sh", "-c", "printf '%s\\n' " + printed}).out);
  for (const std::string generator : {"Ninja", "Unix Makefiles"}) {
    CHECK(build("old", generator, arguments + Words{"-G" + generator}) == 1);
    CHECK(build("old", generator, arguments) == 0);
    must(kstat({"tune", "--threshold", std::to_string(generator.size()), "-o", "my tuning.hpp"}));
    CHECK(build("old", generator, arguments) == 1);
  }
  CHECK(build("precompiled", "build", arguments + Words{"-GNinja"}) == 8);
}

TEST_CASE_FIXTURE(Projects, "the CMake argument works from an odd prefix, and in an odd build folder") {
  const std::string argument = hook_argument_in("it's \"$odd\", (é) #1 >");
  for (const std::string generator : {"Ninja", "Unix Makefiles"}) {
    CAPTURE(generator);
    CHECK(build("precompiled", generator + " it's (é)", {"-G" + generator, argument}) == 8);
  }
}

}  // namespace
}  // namespace kstat::test
