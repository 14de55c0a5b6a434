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

TEST_CASE_TEMPLATE("the CMake arguments of --debug describe a class that -g only declares", Compiler, Gcc, Clang) {
  const Projects projects;
  const Words options{"-GNinja", "-DCMAKE_CXX_FLAGS=-Werror", std::string("-DCMAKE_CXX_COMPILER=") + Compiler::command};
  write_file("hooked.h",
             "struct Force { virtual void init(); int steps_of_force; };\n"
             "int steps(Force& force) { return force.steps_of_force; }\n");
  const auto has_member = [&](const std::string& folder, const Words& arguments) {
    Projects::build("old", folder, options + arguments);
    return run({"grep", "-rq", "--include=*.o", "steps_of_force", folder}).status == 0;
  };
  CHECK_FALSE(has_member("plain", {Projects::hook_argument(), "-DCMAKE_BUILD_TYPE=Debug"}));
  CHECK(has_member("debug", Projects::debug_arguments() + Words{"-DCMAKE_BUILD_TYPE=Debug"}));
  CHECK(has_member("release", Projects::debug_arguments() + Words{"-DCMAKE_BUILD_TYPE=Release"}));
}

TEST_CASE_FIXTURE(Projects, "the CMake arguments of --debug suit every kind of target, folder and precompiled header") {
  const Words arguments = debug_arguments() + Words{"-GNinja"};
  CHECK(build("folders", "a", arguments) == 12);
  CHECK(build("precompiled", "b", arguments) == 8);
  CHECK(build("meddling", "c", arguments) == 3);
}

TEST_CASE_FIXTURE(Projects, "the CMake arguments of --debug leave a project's own -g to hold for Clang's device code") {
  build("old", "build", debug_arguments() + Words{"-GNinja", "-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_CXX_FLAGS=-g"});
  CHECK(contains(command_of("build", "all"), " -gline-tables-only -g "));
}

TEST_CASE_FIXTURE(Projects, "Make compiles again when --debug is added, and not otherwise") {
  CHECK(build("old", "build", {"-GUnix Makefiles", hook_argument()}) == 1);
  CHECK(build("old", "build", debug_arguments()) == 1);
  CHECK(build("old", "build", debug_arguments()) == 0);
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
