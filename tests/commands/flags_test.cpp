#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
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
