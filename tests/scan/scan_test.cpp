#include <doctest/doctest.h>
#include <kstat/record.h>

#include <filesystem>

#include "fuzzing/parsers.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void build(const std::string& compiler, const Words& flags) {
  must(with_kokkos(compiler, hook_flags() + Words{source_path("tests/scan/programs/two_paths.cpp")} + flags));
}

// Of the program's own kernels, the largest first.
Words sizes_in(const Words& inputs) {
  Words sizes;
  for (const Row& row : parse_csv(must(kstat(Words{"scan", "--format", "csv", "--sort", "size"} + inputs)).out)) {
    if (!contains(row.at("functor_type"), "Kokkos::")) sizes.push_back(row.at("functor_size"));
  }
  return sizes;
}

TEST_CASE_TEMPLATE("a scan finds every record after LTO, --gc-sections and stripping", Compiler, Gcc, Clang) {
  const Scratch scratch;
  build(Compiler::command,
        {"-O2", "-flto", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-s", "-o", "app"});
  CHECK(sizes_in({"app"}) == split(must({"./app"}).out, ' '));
}

TEST_CASE_FIXTURE(Scratch, "objects, archives, libraries and a folder of them all list each kernel once") {
  std::filesystem::create_directories("build/lib");
  build("g++", {"-fPIC", "-c", "-o", "build/app.o"});
  must({"ar", "rc", "build/lib/libapp.a", "build/app.o"});
  must({"ar", "rcT", "thin.a", "build/app.o"});
  must(with_kokkos("g++", {"-shared", "build/app.o", "-o", "libapp.so"}));
  must(with_kokkos("g++", {"build/app.o", "-o", "build/app"}));
  std::filesystem::copy("build/app", "build/lib/copy");
  std::filesystem::create_directory_symlink("..", "build/lib/loop");
  write_file("build/notes.txt", "not a binary");
  const Words sizes = split(must({"build/app"}).out, ' ');
  for (const char* input : {"build/app.o", "build/lib/libapp.a", "libapp.so", "build/app", "build"}) {
    CHECK_MESSAGE(sizes_in({input}) == sizes, input);
  }
  CHECK(contains(run(kstat({"scan", "thin.a"})).err, "thin archive"));
}

TEST_CASE_FIXTURE(Scratch, "a scan's database reports alone, and with a run it shows what never ran") {
  build("g++", {"-o", "app"});
  must(kstat({"scan", "app", "-o", "scan.db"}));
  must(kstat({"run", "-o", "run.db", "--", "./app"}));
  const Row scanned = rows_with(exported({"scan.db"}), "functor_size", "600").at(0);
  CHECK(scanned.at("launches").empty());
  CHECK(scanned.at("mechanism") == "constant");
  CHECK(scanned.at("site_id") == labelled(exported({"run.db"}), "large").at("site_id"));

  const std::vector<Row> both = exported({"scan.db", "run.db"});
  CHECK(rows_with(both, "functor_size", "600").size() == 1);
  CHECK(rows_with(both, "functor_size", "40").at(0).at("launches") == "0");
  CHECK(contains(must(kstat({"report", "run.db", "scan.db"})).out, "of this build never ran"));
}

TEST_CASE_FIXTURE(Scratch, "a file that is no whole ELF is refused by name, and passed over in a folder") {
  std::filesystem::create_directory("in");
  build("g++", {"-o", "in/app"});
  write_file("in/short", read_file("in/app").substr(0, 5000));
  write_file("text", "#!/bin/sh\n");
  write_file("empty", "");
  for (const auto& [name, cause] : {std::pair{"in/short", "cut short"},
                                    {"text", "not an ELF"},
                                    {"empty", "not an ELF"},
                                    {"absent", "No such file"}}) {
    const Result result = run(kstat({"scan", name, "-o", "out.db"}));
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, std::string(name) + ": " + cause), result.err);
    CHECK(files_in() == Words{"empty", "in", "text"});
  }
  const Result result = must(kstat({"scan", "in"}));
  CHECK(contains(result.err, "in/short: cut short"));
  CHECK(contains(result.out, "Sized<600>"));
  CHECK(run(kstat({"scan", "in/app", "-o", "text"})).status == 2);
  CHECK(contains(run(kstat({"scan", "in/app", "-o", "page.html"})).err, "--format html >page.html"));
  CHECK(read_file("text") == "#!/bin/sh\n");
}

TEST_CASE_FIXTURE(Scratch, "the magic number by chance is no kernel, and a binary with none says how to get some") {
  write_file("chance.c", "const unsigned long long table[99] = {1, " + std::to_string(KSTAT_RECORD_MAGIC) + "ULL, 1};");
  must({"gcc", "-c", "chance.c"});
  const Result result = must(kstat({"scan", "chance.o"}));
  CHECK(contains(result.err, "chance.o: holds kstat's magic number outside a whole record"));
  CHECK(contains(result.out, "No kernel was found"));
  CHECK(contains(result.out, "kstat flags"));
}

TEST_CASE_FIXTURE(Scratch, "an object with no code but GCC's for LTO says so") {
  build("g++", {"-flto", "-c", "-o", "app.o"});
  CHECK(contains(must(kstat({"scan", "app.o"})).err, "app.o: holds no code until it is linked"));
}

TEST_CASE_FIXTURE(Scratch, "binaries, debug info and tables with random damage are read or refused") {
  const Words compile{"g++", "-std=c++17",          "-Os",
                      "-I",  build_path("include"), source_path("tests/hook/programs/own_dispatch.cpp")};
  must(compile + Words{"-DKSTAT_REFLECT", "-c", "-o", "app.o"});
  must(compile + Words{"-g", "-o", "app"});
  must({"ar", "rc", "app.a", "app.o"});
  write_file("table", "size,count,name\n24,3,\"a,b\"\n1024,2,F<a, b>\n");
  for (const auto& seed : {std::pair{"binary", "app.o"},
                           {"binary", "app.a"},
                           {"binary", "app"},
                           {"debug-info", "app"},
                           {"table", "table"}}) {
    CAPTURE(seed.second);
    CHECK(parsers().at(seed.first)(read_file(seed.second)) > 0);
    CHECK(changed_results(seed.first, read_file(seed.second), 500) > 0);
  }
}

}  // namespace
}  // namespace kstat::test
