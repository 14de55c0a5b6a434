// A macro at the top of a file must do what it does without the hook.
#include <doctest/doctest.h>

#include <algorithm>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

// With all that the hook can be asked for.
Words fullest_hook_flags() {
  write_file("tuning.hpp", "#define KSTAT_TUNING KSTAT_THRESHOLD(64)\n");
  return Words{"-DKSTAT_REFLECT", "-include", "tuning.hpp"} + hook_flags();
}

// Those that the system's headers define start with an underscore.
std::string system_macros(const std::string& compiler, const Words& flags) {
  Words macros = lines_of(must(with_kokkos(compiler, flags + Words{"-E", "-dM", "-c", "early.cpp"})).out);
  std::sort(macros.begin(), macros.end());
  std::string text;
  for (const std::string& line : macros) text += contains(line, "#define _") ? line + '\n' : "";
  return text;
}

TEST_CASE_TEMPLATE("the system's headers are set up by the macros at the top of a file", Compiler, Gcc, Clang) {
  const Scratch scratch;
  for (const std::string top :
       {"#define _GLIBCXX_ASSERTIONS 1", "#define _GLIBCXX_DEBUG",
        "#define _FILE_OFFSET_BITS 64\n#define _TIME_BITS 64", "#undef _GNU_SOURCE\n#define _POSIX_C_SOURCE 200112L",
        "#define _FORTIFY_SOURCE 2", "#define NDEBUG"}) {
    CAPTURE(top);
    write_file("early.cpp", top + "\n#include <assert.h>\n#include <stdio.h>\n#include <cstddef>\n");
    CHECK(system_macros(Compiler::command, fullest_hook_flags() + Words{"-O1"}) ==
          system_macros(Compiler::command, {"-O1"}));
  }
}

TEST_CASE_TEMPLATE("a file that asks for the library's assertions gets them, and its records", Compiler, Gcc, Clang) {
  const Scratch scratch;
  write_file("app.cpp", R"(#define _GLIBCXX_ASSERTIONS 1
#include <Kokkos_Core.hpp>
#include <vector>
int main(int argc, char** argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  std::vector<int> list(1);
  list.reserve(8);
  Kokkos::parallel_for("early", 0, [argc](int) { static_cast<void>(argc); });
  return list[3] * 0;
})");
  must(with_kokkos(Compiler::command, fullest_hook_flags() + Words{"app.cpp", "-o", "app"}));
  CHECK(contains(run({"./app"}).err, "__n < this->size()"));
  CHECK(contains(must(kstat({"scan", "app"})).out, "1 kernel"));
}

TEST_CASE_FIXTURE(Scratch, "the hook's std::string is the library's, in each library and ABI") {
  write_file("same.cpp", R"(#include <kstat/record.h>
#if !defined(KSTAT_DETAIL_STD_BEGIN) && !defined(INCLUDED)
#error "the hook fell back on <iosfwd>"
#endif
uint32_t from_the_records_header;
#include <string>
#include <tuple>
static_assert(std::is_same_v<kstat::detail::String, std::string>);
static_assert(kstat::detail::is_tuple_like<std::tuple<int>>);
)");
  std::vector<Words> builds{
      {"g++"}, {"g++", "-D_GLIBCXX_USE_CXX11_ABI=0"}, {"g++", "-DINCLUDED", "-include", "string"}, {"clang++"}};
  // The root that has the other versions of Kokkos has no libc++.
  if (environment("KSTAT_TEST_KOKKOS").empty()) builds.push_back({"clang++", "-stdlib=libc++"});
  for (const Words& build : builds) {
    const Words flags = Words(build.begin() + 1, build.end()) + fullest_hook_flags() +
                        Words{"-I", build_path("include"), "-fsyntax-only", "-c", "same.cpp"};
    const Result result = run(with_kokkos(build[0], flags));
    CHECK_MESSAGE(result.status == 0, build.back(), '\n', result.err);
  }
}

}  // namespace
}  // namespace kstat::test
