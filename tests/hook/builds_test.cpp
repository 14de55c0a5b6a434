#include <doctest/doctest.h>

#include "expected.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

// Its dispatch is one inline function of both files, so the linker may keep either's.
void check_shared_is_right_or_unknown(const Observed& app) {
  for (const char* label : {"shared in main", "shared in part"}) {
    const Row row = labelled(app.rows, label);
    CHECK(row.at("launches") == "1");
    CHECK((row.at("functor_size").empty() || row.at("functor_size") == result_of(app, "shared size")));
  }
}

TEST_CASE_TEMPLATE("hooked and unhooked objects and libraries run together", Compiler, Gcc, Clang) {
  const Scratch scratch;
  must(with_kokkos(Compiler::command, hook_flags() + Words{"-c", program("mixed_main.cpp"), "-o", "main.o"}));
  must(with_kokkos(Compiler::command, {"-fPIC", "-c", program("mixed_part.cpp"), "-o", "part.o"}));
  must(with_kokkos(Compiler::command, {"-shared", "part.o", "-o", "libpart.so"}));
  int count = 0;
  for (const Words& inputs : {Words{"main.o", "part.o"}, Words{"part.o", "main.o"}, Words{"main.o", "./libpart.so"}}) {
    const std::string executable = "./app" + std::to_string(++count);
    must(with_kokkos(Compiler::command, inputs + Words{"-o", executable}));
    const Observed app = observe(executable, 1);
    check_no_static_info(labelled(app.rows, "part"));
    check_shared_is_right_or_unknown(app);
    check_twins(app.rows);
    CHECK(result_of(app, "sum") == "2010505");
  }
}

TEST_CASE_TEMPLATE("the hook works with LTO, hidden visibility and all else that Kokkos takes", Compiler, Gcc, Clang) {
  const Scratch scratch;
  Words flags{"-O2", "-flto", "-fvisibility=hidden", "-Wl,--gc-sections"};
  // Some versions of Kokkos need these features. launch_test.cpp always goes without both.
  for (const char* flag : {"-fno-rtti", "-fno-exceptions"}) {
    const Words unhooked = with_kokkos(Compiler::command, {flag, "-fsyntax-only", "-c", program("mixed_main.cpp")});
    if (run(unhooked).status == 0) flags.emplace_back(flag);
  }
  MESSAGE("the last flag is ", flags.back());
  must(with_kokkos(Compiler::command, strict_hook_flags() + flags +
                                          Words{program("mixed_main.cpp"), program("mixed_part.cpp"), "-o", "app"}));
  const Observed app = observe("./app", 1);
  check_twins(app.rows);
  CHECK(labelled(app.rows, "part").at("functor_size") == std::to_string(sizeof(int*)));
  CHECK(labelled(app.rows, "shared in part").at("functor_size") == result_of(app, "shared size"));
  CHECK(labelled(app.rows, "shared in part").at("site_id") == labelled(app.rows, "shared in main").at("site_id"));
}

TEST_CASE_TEMPLATE("the hook is empty in C, before C++17, without Kokkos and under KSTAT_DISABLE", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  write_file("empty", "");
  const auto code = [](const Words& flags) {
    const Words command = Words{Compiler::command, "-E", "-P"} + hook_flags() + flags + Words{"empty"};
    return must(command).out.find_first_not_of(" \n") != std::string::npos;
  };
  Words includes = kokkos_flags();
  includes.erase(includes.begin());  // The standard.
  CHECK(code(includes + Words{"-x", "c++", "-std=c++17"}));
  CHECK_FALSE(code(includes + Words{"-x", "c"}));
  CHECK_FALSE(code(includes + Words{"-x", "c++", "-std=c++14"}));
  CHECK_FALSE(code(includes + Words{"-x", "c++", "-std=c++17", "-DKSTAT_DISABLE"}));
  CHECK_FALSE(code({"-x", "c++", "-std=c++17"}));
}

TEST_CASE_TEMPLATE("a file with no Kokkos keeps its macros of one letter", Compiler, Gcc, Clang) {
  const Scratch scratch;
  Words flags = hook_flags() + Words{"-c", "plain.cpp"};
  std::string source;
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    flags.push_back(std::string("-D") + letter + "=7");
    source += std::string("static_assert(") + letter + " == 7);\n";
  }
  write_file("plain.cpp", source);
  const Result result = run(with_kokkos(Compiler::command, flags));
  CHECK_MESSAGE(result.status == 0, result.err);
}

TEST_CASE("a tool with only the callback of PR 6844 gets each functor's size on stock Kokkos") {
  const Scratch scratch;
  must({"gcc", "-shared", "-fPIC", program("size_tool.c"), "-o", "tool.so"});
  must(with_kokkos("g++", hook_flags() + Words{program("mixed_main.cpp"), program("mixed_part.cpp"), "-o", "app"}));
  const std::string tool = scratch.path("tool.so");
  const Result result = must({"./app"}, {"KOKKOS_TOOLS_LIBS=" + tool, "KOKKOS_PROFILE_LIBRARY=" + tool});
  CHECK(contains(result.err, "shared in main=" + result_of({result.out, {}}, "shared size") + '\n'));
  CHECK(contains(result.err, "part=" + std::to_string(sizeof(int*)) + '\n'));
  CHECK_FALSE(contains(result.err, "wrong ID"));

  // Kokkos 5 warns of the variable that 3.4 needs.
  CHECK_FALSE(contains(must(kstat({"run", "-o", "app.db", "--", "./app"})).err, "KOKKOS_PROFILE_LIBRARY"));
  const int version = std::stoi(result_of({result.out, {}}, "version"));
  const std::string number = std::to_string(version / 10000) + '.' + std::to_string(version / 100 % 100);
  CHECK(contains(must(kstat({"report", "app.db"})).out, "Kokkos " + number + '.'));
  // Shows that scripts/test-toolchains tests the Kokkos that it names.
  if (!environment("KSTAT_TEST_KOKKOS").empty()) CHECK(environment("KSTAT_TEST_KOKKOS") == number);
}

TEST_CASE_TEMPLATE("on a Kokkos that it does not know, the hook is right or stands down, and the report says so",
                   Compiler, Gcc, Clang) {
  const Scratch scratch;
  write_file("KokkosCore_config.h", R"(#include_next <KokkosCore_config.h>
#ifndef REAL_KOKKOS_IS_3
#if KOKKOS_VERSION < 40000
#define REAL_KOKKOS_IS_3 1
#else
#define REAL_KOKKOS_IS_3 0
#endif
#endif
#undef KOKKOS_VERSION
#undef KOKKOS_VERSION_MAJOR
#undef KOKKOS_VERSION_MINOR
#undef KOKKOS_VERSION_PATCH
#define KOKKOS_VERSION 90100
#define KOKKOS_VERSION_MAJOR 9
#define KOKKOS_VERSION_MINOR 1
#define KOKKOS_VERSION_PATCH 0
)");
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  char bytes[100] = {1};
  int sum = 0;
  Kokkos::parallel_for("for", 2, [bytes](int) { (void)bytes; });
  Kokkos::parallel_reduce("reduce", 2, [bytes](int, int& s) { s += bytes[0]; }, sum);
  printf("%d %d", sum, REAL_KOKKOS_IS_3);
})");
  must(with_kokkos(Compiler::command, hook_flags() + Words{"-I.", "-Wl,--gc-sections", "app.cpp", "-o", "app"}));
  const std::string out = must(kstat({"run", "-o", "app.db", "--", "./app"})).out;
  // Kokkos 3 dispatches in another way than the newest scheme.
  const bool stands_down = out == "2 1";
  CHECK((stands_down || out == "2 0"));
  for (const char* label : {"for", "reduce"}) {
    const Row row = labelled(exported({"app.db"}), label);
    CHECK(row.at("launches") == "1");
    CHECK(row.at("functor_size") == (stands_down ? "" : "100"));
  }
  CHECK(contains(must(kstat({"report", "app.db"})).out, "hook does not know Kokkos 9.1"));
}

}  // namespace
}  // namespace kstat::test
