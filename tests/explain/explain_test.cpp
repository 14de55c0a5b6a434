#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

// Two lambdas that GCC spells alike, on lines 5 and 6.
constexpr const char* source = R"(#include <kstat/launch.hpp>
struct Plain { char flag; double weights[70]; };
int main() {
  const char flag = 0; const double weights[70]{}; const long other[71]{};
  { const auto a = kstat::launch("first", [flag, weights](int) { return flag + weights[0]; }); }
  { const auto b = kstat::launch("second", [other](int) { return other[0]; }); }
  { const auto c = kstat::launch("plain", Plain{}); }
})";

// With the bare library, which saves no layouts from debug info.
void record(const std::string& compiler, const Words& flags) {
  write_file("app.cpp", source);
  fs::remove("app.db");
  must(Words{compiler, "-std=c++17", "-I", build_path("include"), "app.cpp", "-o", "app"} + flags);
  must({"./app"}, with_library("app.db"));
}

Result explain(const Words& arguments) { return run(kstat(Words{"explain", "app.db"} + arguments)); }

void check_members(const Words& options = {}) {
  const Result first = explain(Words{"first"} + options);
  CHECK(first.err == "");
  CHECK(contains(first.out, "app.cpp:5\n"));
  CHECK(contains(first.out, "1     7  [hole]"));
  CHECK(contains(first.out, "8   560  weights     const double[70]"));
  CHECK(contains(explain(Words{"second"} + options).out, "app.cpp:6\n"));
}

TEST_CASE_TEMPLATE("lambdas that are spelled alike keep their own members, however the debug info is kept", Compiler,
                   Gcc, Clang) {
  const Scratch scratch;
  for (const Words& flags : {Words{"-g", "-O2"},
                             {"-g", "-O2", "-flto"},
                             {"-g", "-gz"},
                             {"-g", "-Wl,--build-id=none"},
                             {"-g", "-gsplit-dwarf"},
                             {"-g", "-no-pie"}}) {
    CAPTURE(flags.back());
    record(Compiler::command, flags);
    check_members();
  }
}

TEST_CASE_FIXTURE(Scratch, "explain says how many bytes must go") {
  record("g++", {"-g"});
  const Row row = labelled(exported({"app.db", "--rules", "kokkos-4.5-cuda"}), "first");
  // The members hold no View, so the range has room only for constants that nvcc alone captures.
  const int largest = std::stoi(row.at("closure_size")) + 48;
  const std::string text = explain({"first", "--rules", "kokkos-4.5-cuda"}).out;
  CHECK(contains(text, "in the range " + row.at("closure_size") + "–" + std::to_string(largest)));
  CHECK(contains(text, "Take out " + std::to_string(largest - 511) + " bytes to reach the argument"));
}

TEST_CASE_FIXTURE(Scratch, "a separate debug file is found by its link, or by build ID") {
  record("g++", {"-g"});
  must({"objcopy", "--only-keep-debug", "app", "app.debug"});
  must({"objcopy", "--strip-all", "--add-gnu-debuglink=app.debug", "app"});
  check_members();
  const std::string id = json_rows({"export", "app.db"}, "runs").at(0).at("build_id");
  fs::create_directories("debug/.build-id/" + id.substr(0, 2));
  fs::rename("app.debug", "debug/.build-id/" + id.substr(0, 2) + '/' + id.substr(2) + ".debug");
  CHECK(contains(explain({"first"}).out, "no debug info"));
  check_members({"--debug-dir", "debug"});
}

TEST_CASE_FIXTURE(Scratch, "--binary takes a binary that has moved, but not another build") {
  record("g++", {"-g"});
  fs::rename("app", "moved");
  CHECK(contains(explain({"first"}).out, "--binary"));
  check_members({"--binary", "moved"});

  must({"g++", "-std=c++17", "-g", "-O1", "-I", build_path("include"), "app.cpp", "-o", "app"});
  const Result rebuilt = explain({"first"});
  CHECK(contains(rebuilt.out, "not the build that was recorded"));
  CHECK_FALSE(contains(rebuilt.out, "weights"));
  CHECK(explain({"first", "--binary", "app"}).status == 2);
}

TEST_CASE_FIXTURE(Scratch, "run, merge and scan save the layouts, so the database explains itself elsewhere") {
  record("g++", {"-g"});
  must(kstat({"merge", "app.db", "-o", "merged.db"}));
  must(kstat({"run", "-o", "run.db", "--", "./app"}));
  must(kstat({"scan", "app", "-o", "scan.db"}));
  fs::remove("app");
  for (const char* database : {"merged.db", "run.db"}) {
    fs::rename(database, "app.db");
    check_members();
  }
  CHECK(contains(must(kstat({"explain", "scan.db", "Plain"})).out, "weights"));
}

TEST_CASE_FIXTURE(Scratch, "without debug info, reflection gives an aggregate's members and a lambda stays opaque") {
  record("g++", {"-DKSTAT_REFLECT", "-s"});
  must(kstat({"scan", "app", "-o", "scan.db"}));
  CHECK(contains(explain({"plain"}).out, "560  [no name]   double[70]"));
  CHECK(contains(must(kstat({"explain", "scan.db", "Plain"})).out, "double[70]"));
  const Result lambda = explain({"first"});
  CHECK(lambda.status == 0);
  CHECK(contains(lambda.out, "568  FUNCTOR"));
  CHECK(contains(lambda.out, "Build it with $(kstat flags --debug)"));
}

TEST_CASE_FIXTURE(Scratch, "a kernel is chosen by label or ID, and a near miss lists the nearest") {
  record("g++", {"-g"});
  const std::string id = labelled(exported({"app.db"}), "second").at("kernel_id");
  CHECK(explain({id.substr(0, 8)}).out == explain({"second"}).out);
  const Result miss = explain({"secnod"});
  CHECK(miss.status == 2);
  CHECK(miss.out.empty());
  CHECK(contains(miss.err, id));
}

}  // namespace
}  // namespace kstat::test
