// What the build does with each kind of Tracy client that it may find.
#include <doctest/doctest.h>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/process.hpp"

namespace kstat::test {
namespace {

const std::string real_tracy = KSTAT_TOOLCHAINS "/clients/lib/libTracyClient.so";

// A project of the bridges alone, and a package of Tracy's real headers with other settings.
struct BridgeProject : Scratch {
  static void write_project(const std::string& before = "") {
    write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(bridges CXX)\n" + before +
                                     "\nset(CMAKE_INSTALL_LIBDIR lib)\ninclude(" +
                                     source_path("cmake/KstatTargets.cmake") + ")\nadd_subdirectory(" +
                                     source_path("registry/bridges") + " bridges)\n");
  }

  static void install_tracy(const std::string& definitions, const std::string& libraries) {
    write_project();
    write_file("TracyConfig.cmake",
               "add_library(Tracy::TracyClient INTERFACE IMPORTED)\n"
               "target_include_directories(Tracy::TracyClient INTERFACE " KSTAT_TOOLCHAINS
               "/clients/include/tracy)\n"
               "target_compile_definitions(Tracy::TracyClient INTERFACE " +
                   definitions + ")\ntarget_link_libraries(Tracy::TracyClient INTERFACE " + libraries + ")\n");
  }

  Result configure(const Words& options = {}) const {
    return run(Words{"cmake", "-G", "Ninja", "-B", "build", "-DTracy_DIR=" + path()} + options);
  }

  static bool builds_the_bridge() {
    must({"cmake", "--build", "build"});
    return std::filesystem::exists("build/lib/kstat/tracy.so");
  }

  void check_left_out(const std::string& reason) const {
    const Result configured = configure();
    CHECK(configured.status == 0);
    CHECK_MESSAGE(contains(configured.err, reason), configured.err);
    CHECK_FALSE(builds_the_bridge());
  }
};

TEST_CASE_FIXTURE(BridgeProject,
                  "a Tracy without TRACY_ENABLE, as 0.14 is by default, gets no bridge until it has it") {
  install_tracy("TRACY_IMPORTS", real_tracy);
  check_left_out("-DTRACY_ENABLE=ON");

  const Result demanded = configure({"-DKSTAT_WITH_TRACY=ON"});
  CHECK(demanded.status == 1);
  CHECK(contains(demanded.err, "-DTRACY_ENABLE=ON"));
  const Result declined = configure({"-DKSTAT_WITH_TRACY=OFF"});
  CHECK(declined.status == 0);
  CHECK(declined.err == "");

  install_tracy("TRACY_ENABLE TRACY_IMPORTS", real_tracy);
  CHECK(configure({"-UKSTAT_WITH_TRACY"}).err == "");
  CHECK(builds_the_bridge());
}

TEST_CASE_FIXTURE(BridgeProject, "a static Tracy that a module cannot link gets no bridge, and the build goes on") {
  write_file("client.c", "__thread int connected;\nint ___tracy_connected(void) { return connected; }\n");
  SUBCASE("installed") {
    must({"gcc", "-fno-pic", "-c", "client.c"});
    must({"ar", "rc", "libclient.a", "client.o"});
    install_tracy("TRACY_ENABLE", path("libclient.a"));
    check_left_out("-DTRACY_STATIC=OFF");
    CHECK(contains(read_file("build/bridges/tracy_check.log"), "libclient.a(client.o)"));
  }
  SUBCASE("built by the enclosing project") {
    write_project(R"(enable_language(C)
add_library(client STATIC client.c)
target_compile_definitions(client PUBLIC TRACY_ENABLE)
add_library(Tracy::TracyClient ALIAS client))");
    check_left_out("-DTRACY_STATIC=OFF");
  }
}

TEST_CASE_FIXTURE(BridgeProject, "a Tracy that the program must start, and has not, is refused when the bridge loads") {
  write_file("client.c", "int ___tracy_profiler_started(void) { return 0; }\n");
  must({"gcc", "-fPIC", "-c", "client.c"});
  install_tracy("TRACY_ENABLE TRACY_IMPORTS TRACY_MANUAL_LIFETIME", path("client.o") + ' ' + real_tracy);
  CHECK(configure().status == 0);
  REQUIRE(builds_the_bridge());
  std::filesystem::copy(build_path("lib/libkstat.so"), "build/lib");
  // Tracy's client announces itself, so it gets no network.
  const Result result = must({"unshare", "--net", build_path("tests/control/observed")},
                             {"KOKKOS_PROFILE_LIBRARY=" + path("build/lib/libkstat.so"), "KSTAT_DB=app.db",
                              "KSTAT_BRIDGES=tracy", "TRACY_NO_SYS_TRACE=1", "TRACY_NO_INVARIANT_CHECK=1"});
  CHECK_MESSAGE(contains(result.err, "TRACY_MANUAL_LIFETIME"), result.err);
}

}  // namespace
}  // namespace kstat::test
