#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/process.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE("flags prints one option that names the hook") {
  const Result result = must(kstat({"flags"}));
  CHECK(result.out == "-include " + build_path("include/kstat/hook.hpp") + "\n");
  CHECK(result.err.empty());
}

TEST_CASE_FIXTURE(Scratch, "a build with the flags of --reflect has an aggregate's members, with no debug info") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
#include <cstdio>
struct Plain { char flag; double weights[70]; void operator()(int) const {} };
int main() {
  const Kokkos::ScopeGuard guard;
  Kokkos::parallel_for("plain", 1, Plain{});
  std::printf("char %zu %zu\ndouble[70] %zu %zu\n", offsetof(Plain, flag), sizeof(Plain::flag),
              offsetof(Plain, weights), sizeof(Plain::weights));
})");
  write_file("tuning.hpp", "#define KSTAT_TUNING\n");
  // A line for each, with its type, offset and size.
  const auto members_with = [](const Words& options) {
    const Words flags = split(lines_of(must(kstat(Words{"flags"} + options)).out).at(0), ' ');
    must(with_kokkos("g++", flags + Words{"app.cpp", "-s", "-o", "app"}));
    std::string members;
    for (const Row& row : rows_with(json_rows({"explain", "app", "Plain"}, "members"), "kind", "member"))
      members += row.at("type") + ' ' + row.at("offset") + ' ' + row.at("size") + '\n';
    return members;
  };
  CHECK(members_with({}) == "");
  const std::string by_compiler = must({"./app"}).out;
  CHECK(members_with({"--reflect"}) == by_compiler);
  CHECK(members_with({"--reflect", "--tuning", "tuning.hpp"}) == by_compiler);
}

TEST_CASE("flags refuses --reflect with --cmake, and says what to do instead") {
  const Result result = run(kstat({"flags", "--cmake", "--reflect"}));
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(contains(result.err, "-DKSTAT_REFLECT in CMAKE_CXX_FLAGS"));
}

TEST_CASE_TEMPLATE("--debug gives the members of a class that -g only declares", Compiler, Gcc, Clang) {
  const Scratch scratch;
  // GCC describes a class only beside its first virtual function, and Clang only beside a constructor.
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
struct Limits { Limits(); double cutoff; int steps; };
struct Force { virtual void init(); Limits limits; void operator()(int) const {} };
void compute(const Force& force) { Kokkos::parallel_for(1, force); }
)");
  const auto steps_with = [](const Words& flags) {
    must(with_kokkos(Compiler::command, flags + Words{"-Werror=unused", "-c", "app.cpp"}));
    return rows_with(json_rows({"explain", "app.o", "Force"}, "members"), "name", "steps");
  };
  CHECK(steps_with(hook_flags() + Words{"-g"}).empty());
  CHECK(contains(run(kstat({"lint", "app.o", "--all-gaps"})).out, "$(kstat flags --debug)"));
  CHECK(steps_with(debug_flags_for({Compiler::command})).at(0).at("offset") == "16");
  CHECK(severity_of_gap({"lint", "app.o"}, "no-debug-info") == "");
}

TEST_CASE("--debug is for the compiler that --compiler names, or else CXX, or else c++") {
  const std::string for_gcc = must(kstat({"flags", "--debug", "--compiler", "g++"}), {"CXX=clang++"}).out;
  CHECK(for_gcc == "-include " + build_path("include/kstat/hook.hpp") + " -g -femit-class-debug-always\n");
  const Result wrapped = must(kstat({"flags", "--debug"}), {"CXX=env clang++ -Werror"});
  CHECK(contains(wrapped.out, " -fstandalone-debug\n"));
  CHECK(wrapped.err.empty());
  const Result by_default = must(Words{"env", "-u", "CXX"} + kstat({"flags", "--debug"}));
  CHECK(by_default.out == must(kstat({"flags", "--debug", "--compiler", "c++"})).out);
  CHECK(contains(by_default.err, "these flags are for c++"));
}

TEST_CASE_FIXTURE(Scratch, "--debug prints nothing for a compiler that is missing, unknown or refuses the flags") {
  write_file("picky", "case $* in *-femit*) echo 'error: no such flag'; exit 1;; esac; exec g++ \"$@\"");
  const auto error_of = [&](const Words& options) {
    const Result result = run(kstat(Words{"flags"} + options), {"TMPDIR=" + path()});
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    return result.err;
  };
  CHECK(contains(error_of({"--debug", "--compiler", "./missing"}), "./missing: cannot ask it"));
  CHECK(contains(error_of({"--debug", "--compiler", "g++ -D__NVCOMPILER"}), "not GCC, Clang"));
  CHECK(contains(error_of({"--debug", "--compiler", "sh picky"}), "(error: no such flag)"));
  CHECK(contains(error_of({"--compiler", "g++"}), "needs --debug"));
  CHECK(contains(error_of({"--debug", "--cmake", "--compiler", "g++"}), "leave out --compiler"));
  CHECK(files_in() == Words{"picky"});
}

TEST_CASE("a kstat that was copied without its prefix says what is missing") {
  const Scratch scratch;
  std::filesystem::create_directory("bin");
  std::filesystem::copy_file(build_path("bin/kstat"), "bin/kstat");
  const Result result = run({"bin/kstat", "flags"});
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(contains(result.err, scratch.path("include/kstat/hook.hpp") + " is missing"));
}

}  // namespace
}  // namespace kstat::test
