#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "harness/toolchain.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

// A copy of the program, beside a prefix that was moved after the install.
struct Installed : Scratch {
  Installed() {
    must({"cmake", "--install", build_path(""), "--prefix", path("first")});
    fs::rename("first", "prefix");
    fs::copy(source_path("tests/package/app"), ".", fs::copy_options::recursive);
  }

  Result shell(const std::string& script) const {
    return must({"bash", "-ec", script}, {"PATH=" + path("prefix/bin:") + std::string(environment("PATH")),
                                          "RUN_COMMANDS=" + source_path("tests/package/run-commands")});
  }

  void check_hooked(const std::string& program) const {
    CAPTURE(program);
    const std::string size = shell("kstat run -o out.db -- ./" + program).out;
    CHECK(labelled(exported({"out.db"}), "stencil").at("functor_size") == size);
  }
};

TEST_CASE_FIXTURE(Installed, "a moved prefix does the main job, on a Makefile and through its module file") {
  CHECK(contains(shell("kstat flags").out, path("prefix/include")));
  const std::string out =
      must({"bash", "-ec", R"(source /usr/share/modules/init/bash; module use prefix/share/modulefiles
    module load kstat; "$0"; pkg-config --modversion kstat; man -w kstat)",
            source_path("tests/package/main-job")})
          .out;
  CHECK(contains(out, path("prefix/lib/libkstat.so loads")));
  CHECK(contains(out, path("prefix/share/man/man1/kstat.1")));
}

// The first heading of the changelog, which is the newest release.
std::string newest_release() {
  return lines_of(must({"sed", "-n", "s/^## //p", source_path("CHANGELOG.md")}).out).at(0);
}

std::string own_version() { return split(lines_of(must(kstat({"--version"})).out).at(0), ' ').at(1); }

TEST_CASE("the changelog's first heading is this version") { CHECK(newest_release() == own_version()); }

TEST_CASE_FIXTURE(Installed, "the CMake package, kstat.pc, the module file and the .deb have the command's version") {
  const std::string version = own_version();
  CHECK(shell("PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --modversion kstat").out == version + '\n');
  CHECK(files_in("prefix/share/modulefiles/kstat") == Words{version});
  CHECK(contains(read_file(build_path("CPackConfig.cmake")), "set(CPACK_PACKAGE_VERSION \"" + version + "\")"));

  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.20)\nproject(app NONE)\nfind_package(kstat ${ASKED} REQUIRED)\n");
  const auto finds = [&](const std::string& asked) {
    fs::remove_all("build");
    return run({"cmake", "-B", "build", "-DCMAKE_PREFIX_PATH=" + path("prefix"), "-DASKED=" + asked}).status == 0;
  };
  CHECK(finds(version + ";EXACT"));
  CHECK(finds("0.1"));
  CHECK_FALSE(finds(version + ".1"));
}

TEST_CASE("the Spack recipe has the command's version, and needs a C++ compiler") {
  const Words directives = lines_of(must({"python3", source_path("tests/package/spack_directives.py"),
                                          source_path("packaging/spack/packages/kstat/package.py")})
                                        .out);
  for (const std::string& directive : Words{"version " + own_version(), "version main", "depends_on cxx"})
    CHECK_MESSAGE(std::count(directives.begin(), directives.end(), directive) == 1, directive);
}

TEST_CASE_FIXTURE(Installed, "pkg-config, an MPI wrapper and ccache all carry the hook") {
  shell(R"(export PKG_CONFIG_PATH=prefix/lib/pkgconfig; make -s CXX=mpicxx CXXFLAGS="`pkg-config --cflags kstat`")");
  check_hooked("app");
  const std::string counts = shell(R"sh(export CCACHE_DIR=$PWD/cache
    for flags in "" "$(kstat flags)" "$(kstat flags)"; do ccache g++ -std=c++17 $flags -I/usr/include/trilinos -c app.cpp; done
    g++ app.o -ltrilinos_kokkoscore -o cached; ccache --print-stats)sh")
                                 .out;
  CHECK(contains(counts, "\ndirect_cache_hit\t1\n"));
  check_hooked("cached");
}

TEST_CASE_TEMPLATE("one CMake argument hooks every target, and precompiled headers stay in use", Compiler, Gcc, Clang) {
  const Installed installed;
  const Result built =
      installed.shell(std::string("cmake -G Ninja -B build $(kstat flags --cmake) -DCMAKE_CXX_COMPILER=") +
                      Compiler::command + "; cmake --build build");
  for (const char* program : {"build/app", "build/precompiled", "build/reusing"}) installed.check_hooked(program);
  if (std::is_same_v<Compiler, Gcc>)
    CHECK(contains(built.out, "\n! " + installed.path("build/CMakeFiles/precompiled.dir/cmake_pch.hxx.gch")));
}

TEST_CASE_FIXTURE(Installed, "CXXFLAGS hooks a CMake project too, precompiled headers or not") {
  shell(R"(CXXFLAGS=$(kstat flags) cmake -G Ninja -B build; cmake --build build)");
  for (const char* program : {"build/app", "build/precompiled"}) check_hooked(program);
}

TEST_CASE_FIXTURE(Installed, "the first release's consumer builds on the CMake package, and its checks pass and fail") {
  shell("cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=$PWD/prefix -S " + source_path("tests/compatibility/consumer") +
        "; cmake --build build");
  CHECK(contains(shell("ctest --test-dir build").out, "100% tests passed, 0 tests failed out of 2"));
  shell("KSTAT_DB=out.db build/consumer");
  const std::vector<Row> rows = exported({"out.db"});
  CHECK(rows.size() == 2);
  CHECK(labelled(rows, "kokkos").at("functor_size") == "640");
  CHECK(labelled(rows, "own").at("launches") == "1");
  CHECK(contains(shell("kstat report out.db --by region").out, "  inner"));
  CHECK(contains(shell("kstat explain out.db kokkos").out, "double[80]"));
}

TEST_CASE_FIXTURE(Installed, "kstat_add_check passes STRICT on") {
  write_file("budget.csv", "label,max_closure_size\nabsent,1\n*,1 MiB\n");
  write_file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(app NONE)
find_package(kstat REQUIRED)
enable_testing()
add_executable(app IMPORTED)
set_target_properties(app PROPERTIES IMPORTED_LOCATION "${APP}")
kstat_add_check(lenient TARGETS app BUDGET budget.csv)
kstat_add_check(strict TARGETS app BUDGET budget.csv STRICT)
)");
  shell("cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix -DAPP=" +
        source_path("tests/compatibility/format-1/gpu-scan.db"));
  CHECK(run({"ctest", "--test-dir", "build", "-R", "lenient", "--no-tests=error"}).status == 0);
  CHECK(contains(run({"ctest", "--test-dir", "build", "-R", "strict", "-V"}).out, "--strict needs everything checked"));
}

// A source tree with no .git, whose checks are in a subfolder, and a build folder beside it.
struct CheckedProject : Installed {
  // A database in the build folder stands for the program.
  void configure(const Sample& sample, const std::string& checks) const {
    for (const char* folder : {"source/tests/mechanism", "source/tests/cuda", "outside"})
      fs::create_directories(folder);
    write_file("source/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(app NONE)
find_package(kstat REQUIRED)
enable_testing()
add_executable(app IMPORTED)
set_target_properties(app PROPERTIES IMPORTED_LOCATION "${PROJECT_BINARY_DIR}/app.db")
add_subdirectory(tests)
)");
    write_file("source/tests/CMakeLists.txt", checks);
    fs::remove("outside/app.db");
    sample.save("outside/app.db");
    shell("cmake -S source -B outside -DCMAKE_PREFIX_PATH=$PWD/prefix");
  }

  static Result ctest(const std::string& name) {
    return run({"ctest", "--test-dir", "outside", "-R", '^' + name + '$', "--no-tests=error", "-V"});
  }

  static Sample with_functor_of(std::uint64_t bytes) {
    Sample sample;
    sample.launch("fill", host_site(bytes), 1);
    return sample;
  }
};

TEST_CASE_FIXTURE(CheckedProject, "kstat_add_check holds a build outside the source tree to the project's lock") {
  const std::string checks = R"(kstat_add_check(whole)
kstat_add_check(target TARGETS app MAX_CODE_GROWTH 5)
kstat_add_check(mechanism ONLY mechanism lint)
kstat_add_check(lint ONLY lint)
)";
  configure(with_functor_of(8), checks);
  SUBCASE("with kstat.toml") {
    write_file("source/kstat.toml", "inputs = [\"build\"]\nbaseline = \"accepted.lock\"\n");
  }
  SUBCASE("with only kstat.lock") {}
  shell("cd source; kstat check --accept ../outside");
  for (const char* name : {"whole", "target", "mechanism", "lint"}) {
    const Result result = ctest(name);
    CHECK_MESSAGE(result.status == 0, result.out);
  }

  configure(with_functor_of(1000), checks);
  for (const char* name : {"whole", "target", "mechanism"}) CHECK(contains(ctest(name).out, "Failed: 1 "));
  CHECK(ctest("lint").status == 0);
}

TEST_CASE_FIXTURE(CheckedProject, "kstat_add_check passes each keyword on, and takes only files for paths") {
  configure(with_functor_of(8), R"(kstat_add_check(all TARGETS app INPUTS run.db ONLY mechanism steps STEPS one two
  MAX_CLOSURE_SIZE "4 KiB" MAX_STACK 0 MAX_CODE_GROWTH 5 BASELINE old.db RULES cuda ALLOW_NEW)
kstat_add_check(small MAX_CLOSURE_SIZE 511 RULES cuda)
kstat_add_check(tiny MAX_CLOSURE_SIZE 8 RULES cuda)
)");
  const nlohmann::json listed = nlohmann::json::parse(shell("cd outside; ctest --show-only=json-v1").out);
  CHECK(listed["tests"][0]["command"].get<Words>() ==
        Words{path("prefix/bin/kstat"), "check", path("outside/app.db"), path("source/tests/run.db")} +
            Words{"--max-closure-size", "4 KiB", "--max-stack", "0", "--max-code-growth", "5"} +
            Words{"--baseline", path("source/tests/old.db"), "--rules", "cuda", "--allow-new"} +
            Words{"--only", "mechanism,steps", "--steps", "one", "--steps", "two"});
  CHECK(ctest("small").status == 0);
  CHECK(contains(ctest("tiny").out, "Failed: 1 "));

  for (const std::string mistake : {"app", "TARGETS", "TARGETS app ONLY"}) {
    CHECK_THROWS_WITH(configure(with_functor_of(8), "kstat_add_check(wrong " + mistake + ")\n"),
                      doctest::Contains("kstat_add_check(wrong): needs a keyword"));
  }
}

TEST_CASE_FIXTURE(Installed,
                  "FetchContent and add_subdirectory give the hook alone, with no dependency, test or flag") {
  for (const char* part : {"CMakeLists.txt", "cmake", "include", "registry", "report"}) {
    fs::create_directory("kstat");
    fs::copy(source_path(part), fs::path("kstat") / part, fs::copy_options::recursive);
  }
  shell("cd kstat; git init -qb main; git add .; git -c user.name=test -c user.email= commit -qm kstat");
  for (const std::string& inclusion :
       Words{"add_subdirectory(kstat)", "include(FetchContent)\nFetchContent_Declare(kstat GIT_REPOSITORY file://" +
                                            path("kstat") + " GIT_TAG main)\nFetchContent_MakeAvailable(kstat)"}) {
    write_file(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(app CXX)\ninclude(CTest)\n" + inclusion +
            "\nadd_subdirectory(kokkos)\nadd_executable(app app.cpp)\ntarget_link_libraries(app kokkos kstat::hook)\n");
    const std::string out = shell(
                                "rm -rf build; cmake -G Ninja -B build -DCMAKE_CXX_FLAGS=-g; cmake --build build -v; "
                                "ctest --test-dir build -N")
                                .out;
    check_hooked("build/app");
    if (contains(inclusion, "GIT_REPOSITORY")) shell("$RUN_COMMANDS build/app");
    CHECK(contains(out, "[2/2]"));
    CHECK(contains(out, "Total Tests: 0"));
    for (const char* flag : {" -Wall", " -O", " -fvisibility"}) CHECK_FALSE(contains(out, flag));
    for (const char* entry : {"fmt_DIR", "SQLite3", "CMAKE_INSTALL_LIBDIR"})
      CHECK_FALSE(contains(read_file("build/CMakeCache.txt"), entry));
  }
}

}  // namespace
}  // namespace kstat::test
