#include <doctest/doctest.h>

#include <elf.h>

#include <algorithm>
#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

// Under its own name, since the symbol table tells files apart by that.
void compile(const std::string& name, const Words& flags) {
  fs::copy_file(source_path("tests/load/programs/part.cpp"), name + ".cpp", fs::copy_options::overwrite_existing);
  must(with_kokkos("g++", flags + Words{"-fPIC", "-c", name + ".cpp"}));
}

const Words main_flags{"-DMAIN", "-DENTRY=own", "-DPAYLOAD=16"};

Words sizes_in(const Words& inputs) {
  Words sizes;
  for (const Row& row : rows_with(exported(inputs), "origin", "application")) sizes.push_back(row.at("functor_size"));
  return sizes;
}

TEST_CASE_FIXTURE(Scratch,
                  "every command takes a program, a library and a build folder, and follows shared libraries") {
  fs::create_directories("build/bin");
  fs::create_directory("elsewhere");
  compile("main", hook_flags() + main_flags + Words{"-g"});
  compile("other", hook_flags() + Words{"-g", "-DENTRY=other", "-DPAYLOAD=600"});
  must(with_kokkos("g++", {"-shared", "other.o", "-o", "elsewhere/libother.so"}));
  must(with_kokkos("g++",
                   {"main.o", "-Lelsewhere", "-lother", "-Wl,-rpath,$ORIGIN/../../elsewhere", "-o", "build/bin/app"}));
  CHECK(sizes_in({"elsewhere/libother.so"}) == Words{"600"});
  for (const char* input : {"build/bin/app", "build"}) {
    CAPTURE(input);
    CHECK(sizes_in({input}) == Words{"600", "16"});
    CHECK(contains(must(kstat({"report", input})).out, "1 kernel would launch through constant memory"));
    CHECK(contains(must(kstat({"explain", input})).out, "Move bytes (char[600]"));
    CHECK(contains(must(kstat({"study", input})).out, "2 applications"));
    CHECK(run(kstat({"check", input, "--max-closure-size", "511"})).status == 1);
    CHECK(contains(must(kstat({"diff", "main.o", input})).out, "1 new kernel is on constant"));
  }
  CHECK(contains(must(kstat({"explain", "elsewhere/libother.so", "Local"})).out, "char[600]"));
  CHECK(contains(run(kstat({"check", "build", "--baseline", "build/bin/app", "--strict"})).out,
                 "Not checked: 1 shared library that the baseline loads too"));
  // A baseline's own copy of the library counts, and not the one that its program would load.
  fs::create_directory("copy");
  compile("other", hook_flags() + Words{"-DENTRY=other", "-DPAYLOAD=8"});
  must(with_kokkos("g++", {"-shared", "other.o", "-o", "copy/libother.so"}));
  CHECK(sizes_in({"build", "copy"}) == Words{"16", "8"});
  CHECK(contains(run(kstat({"check", "build", "--baseline", "build", "--baseline", "copy"})).out,
                 "launch by argument → "));

  // A database that is left in a build folder must not pass for the build.
  must(kstat({"scan", "main.o", "-o", "build/old.db"}));
  const Result stray = run(kstat({"check", "build", "--max-closure-size", "511", "--all-gaps"}));
  CHECK(stray.status == 1);
  CHECK(contains(stray.out, "Not checked: the databases in 1 folder of binaries (build)"));
  CHECK(contains(stray.out, "For its databases, give FOLDER/*.db"));
  CHECK(contains(must(kstat({"lint", "build"})).out, "the databases in 1 folder of binaries"));
  CHECK(sizes_in({"build"}) == Words{"600", "16"});
  CHECK(sizes_in({"build/old.db"}) == Words{"16"});
  must(kstat({"merge", "build", "-o", "merged.db"}));
  CHECK(sizes_in({"merged.db"}) == Words{"16"});
  CHECK(contains(must(kstat({"scan", "build"})).out, "600"));

  fs::remove("elsewhere/libother.so");
  CHECK(contains(must(kstat({"scan", "build/bin/app"})).out, "1 shared library that could not be found (libother.so)"));
  CHECK(run(kstat({"check", "build/bin/app", "--max-closure-size", "511", "--strict"})).status == 1);
}

TEST_CASE_FIXTURE(Scratch, "a folder gives its databases until a binary lies below it, however many files come first") {
  fs::create_directories("results/logs/bin");
  Sample().launch("flux", host_site(48), 1).save("results/app.db");
  for (int i = 0; i < 2500; ++i) write_file("results/logs/" + std::to_string(i), "");
  compile("main", hook_flags() + main_flags);
  std::string core = read_file("main.o");
  core[EI_NIDENT] = ET_CORE;
  write_file("results/core", core);
  CHECK(sizes_in({"results"}) == Words{"48"});
  fs::rename("main.o", "results/logs/bin/main.o");
  CHECK(sizes_in({"results"}) == Words{"16"});
}

TEST_CASE_FIXTURE(Scratch, "a missing library is named unless it is a vendor's, however its name begins") {
  compile("main", hook_flags() + main_flags);
  write_file("other.c", "void other(void) {}\n");
  const Words own{"libhipace.so", "librocket.so.1", "libnvt_solver.so", "libamdahl.so", "libcuda_kernels.so"};
  const Words libraries = own + Words{"libcudart.so.12", "libamdhip64.so.6", "libnvrtc-builtins.so.12.9"};
  for (const std::string& name : libraries) must({"gcc", "-shared", "other.c", "-Wl,-soname," + name, "-o", name});
  must(with_kokkos(
      "g++", Words{"main.o", "-Wl,--no-as-needed", "-Wl,--unresolved-symbols=ignore-all", "-o", "app"} + libraries));
  for (const std::string& name : libraries) fs::remove(name);
  const std::string text = must(kstat({"scan", "app", "--all-gaps"})).out;
  for (const std::string& name : libraries)
    CHECK_MESSAGE(contains(text, name) == (std::find(own.begin(), own.end(), name) != own.end()), name);
}

TEST_CASE_FIXTURE(Scratch, "explain and report both take the run's Kokkos for a site that states none") {
  Site site = host_site(64);
  site.kokkos_version.reset();
  Sample sample;
  sample.launch("flux", site, 1).run().kokkos_version = 30401;
  sample.profile.layouts[sample.profile.sites.begin()->first].members.push_back(
      {0, false, "values", "double[8]", 0, 64, 8});
  sample.save("app.db");
  CHECK(exported({"app.db"}).at(0).at("rules") == "kokkos-3.4-cuda");
  CHECK(json_rows({"explain", "app.db", "flux"}, "kernels").at(0).at("rules") == "kokkos-3.4-cuda");
}

TEST_CASE_FIXTURE(Scratch, "kernels of one name in two files are two, and a file that lost the hook fails --strict") {
  compile("main", hook_flags() + main_flags + Words{"-O2"});
  const auto link = [](const Words& other_flags, const std::string& program) {
    compile("other", other_flags + Words{"-DENTRY=other"});
    must(with_kokkos("g++", {"main.o", "other.o", "-Wl,--gc-sections", "-o", program}));
  };
  link(hook_flags() + Words{"-DPAYLOAD=600", "-O2"}, "old");
  const std::vector<Row> rows = exported({"old"});
  CHECK(rows_with(rows, "name", "Local (main.cpp)").at(0).at("functor_size") == "16");
  CHECK(rows_with(rows, "name", "Local (other.cpp)").at(0).at("functor_size") == "600");
  CHECK(contains(must(kstat({"check", "old", "--baseline", "old", "--only", "mechanism", "--strict"})).out,
                 " checked against old, for mechanism.\n"));

  link({"-DPAYLOAD=40000", "-O3"}, "new");
  CHECK(contains(must(kstat({"check", "new", "--baseline", "old"})).out,
                 "Not checked: 1 file that lost the hook (other.cpp)"));
  CHECK(run(kstat({"check", "new", "--baseline", "old", "--only", "mechanism", "--strict"})).status == 1);

  must(kstat({"run", "-o", "new.db", "--", "./new"}));
  const Result result = run(kstat({"check", "new.db", "--max-closure-size", "511", "--strict"}));
  CHECK(result.status == 1);
  CHECK(contains(result.out, "the size of 1 kernel compiled without the hook"));

  const std::string report = must(kstat({"report", "new.db"})).out;
  CHECK(contains(report, "[1 of Kokkos's own;"));
  CHECK_FALSE(contains(report, "initialization"));
  CHECK(contains(must(kstat({"report", "new.db", "--kokkos-kernels"})).out, "initialization [values]"));
  CHECK(contains(must(kstat({"report", "new.db", "--filter", "values"})).out, "initialization [values]"));
}

TEST_CASE_FIXTURE(Scratch, "with no baseline, a scan of a host build still tells of kernels that lack the hook") {
  compile("main", hook_flags() + main_flags);
  write_file("other.cpp", "#include <Kokkos_Core.hpp>\nvoid other() { Kokkos::parallel_for(1, [](int) {}); }\n");
  must(with_kokkos("g++", {"main.o", "other.cpp", "-o", "app"}));
  const std::string text = must(kstat({"scan", "app"})).out;
  CHECK(contains(text, "Not checked: the size of 1 kernel compiled without the hook"));
  CHECK_FALSE(contains(text, "Nothing to tune"));
  CHECK(run(kstat({"check", "app", "--max-closure-size", "511", "--strict"})).status == 1);

  must(with_kokkos("g++", {"-O2", "main.o", "other.cpp", "-o", "inlined"}));
  CHECK(contains(must(kstat({"check", "inlined", "--baseline", "main.o", "--all-gaps"})).out,
                 "any kernels in 1 file without the hook (other.cpp)"));
}

}  // namespace
}  // namespace kstat::test
