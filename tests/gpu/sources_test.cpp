// One kernel from every source: records, launch symbols and runs, with the real compilers.
#include <doctest/doctest.h>

#include <filesystem>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

void compile(const std::string& toolchain, const std::string& program, const Words& flags, const std::string& object) {
  must(with_toolchain(toolchain, flags + Words{"-c", source_path("tests/gpu/programs/" + program), "-o", object}));
}

std::vector<Row> own_rows(const Words& inputs) { return rows_with(exported(inputs), "origin", "application"); }

Row named(const std::vector<Row>& rows, const std::string& name) {
  const std::vector<Row> found = rows_with(rows, "name", name);
  REQUIRE_MESSAGE(found.size() == 1, name);
  return found.front();
}

TEST_CASE_FIXTURE(Scratch, "a graph's node and a Crs's functor are each listed once, and fail a check when they grow") {
  compile("cuda-4.5", "bypass.cpp", hook_flags(), "small.o");
  compile("cuda-4.5", "bypass.cpp", hook_flags() + Words{"-g", "-DPAYLOAD=600", "-Xcompiler=-fPIC"}, "large.o");
  compile("cuda-4.5", "bypass.cpp", {"-DPAYLOAD=600"}, "unhooked.o");
  must({"g++", "-shared", "large.o", "-o", "liblarge.so"});
  for (const std::string object : {"large.o", "liblarge.so", "unhooked.o"}) {
    CAPTURE(object);
    const std::vector<Row> rows = own_rows({object});
    CHECK(rows.size() == (object == "unhooked.o" ? 4 : 3));  // Only the hook shows that OnlyAsked is never launched.
    CHECK(named(rows, "InGraph").at("mechanism") == "global");
    CHECK(contains(named(rows, "InGraph").at("symbol"), "launch_global_memory"));
    CHECK(named(rows, "Neighbours via CountAndFill").at("mechanism") == "constant");
    const bool has_debug_info = object != "unhooked.o";
    CHECK(named(rows, "InGraph").at("functor_size") == (has_debug_info ? "600" : ""));
    CHECK(std::stoi(named(rows, "Neighbours via CountAndFill").at("closure_size")) > 600);
    const Result result = run(kstat({"check", object, "--baseline", "small.o"}));
    CHECK(result.status == 1);
    CHECK(contains(result.out, "Failed: 2 kernels are worse"));
    // Where the bound of a constant closure is all that is known, it counts under any rules.
    for (const Words& rules : {Words{}, {"--rules", "kokkos-4.5-cuda"}}) {
      const auto findings = json_rows(Words{"check", object, "--max-closure-size", "511"} + rules, "findings");
      CHECK(rows_with(findings, "fault", "closure-size").size() == 2);
    }
  }
  for (const Words& command : {Words{"scan", "large.o"},
                               {"explain", "large.o", "InGraph"},
                               {"check", "liblarge.so", "--strict", "--baseline", "large.o", "--only", "mechanism"}}) {
    const Result result = must(kstat(command));
    // Nothing asks for the hook, which this build has.
    for (const char* plea : {"kstat flags", "with the hook", "without the hook"})
      CHECK_FALSE_MESSAGE(contains(result.out + result.err, plea), result.out, result.err);
  }

  // The first release scanned small.o into this file, and saw only the kernel with a record.
  const Words check{"check", "large.o", "--baseline", source_path("tests/compatibility/format-1/gpu-scan.db")};
  CHECK(contains(must(kstat(check)).out,
                 "Not checked: 2 kernels on constant or global memory, whose mechanism the baseline could not"));
  check_strict_gap(check, "not-compared");
  const std::vector<Row> changes = json_rows({"diff", check.back(), "large.o", "--all"}, "changes");
  CHECK(rows_with(changes, "change", "new").empty());
  CHECK(named(changes, "Dispatched").at("change") == "same");
}

void check_namesakes(const std::string& toolchain) {
  const Scratch scratch;
  const Words position{toolchain == "cuda-4.5" ? "-Xcompiler=-fPIC" : "-fPIC"};
  compile(toolchain, "namesakes.cpp", position + hook_flags() + Words{"-DENTRY=one", "-DPAYLOAD=16"}, "one.o");
  compile(toolchain, "namesakes.cpp", position + Words{"-DENTRY=two", "-DPAYLOAD=16"}, "two.o");
  compile(toolchain, "namesakes.cpp", position + Words{"-DENTRY=three", "-DPAYLOAD=16"}, "three.o");
  must({"g++", "-shared", "one.o", "two.o", "three.o", "-o", "liball.so"});
  must({"strip", "liball.so", "-o", "stripped"});
  for (const Words& inputs : {Words{"liball.so"}, {"stripped"}, {"one.o", "two.o", "three.o"}, {"."}}) {
    CAPTURE(inputs);
    const std::vector<Row> rows = own_rows(inputs);
    CHECK(rows.size() == 6);
    CHECK(rows_with(rows, "functor_size", "").size() == 4);
  }
  const Result result = run(kstat({"check", "liball.so", "--max-closure-size", "511", "--strict"}));
  CHECK(result.status == 1);
  CHECK(contains(result.out, "the size of 4 kernels compiled without the hook"));
}

TEST_CASE("CUDA kernels of one name in different files are each listed, hooked or not") { check_namesakes("cuda-4.5"); }
TEST_CASE("HIP kernels of one name in different files are each listed, hooked or not") { check_namesakes("hip-5.2"); }

TEST_CASE_FIXTURE(Scratch, "HIP's relocatable device code is listed") {
  compile(
      "hip-5.2", "namesakes.cpp",
      {"-fgpu-rdc", "-DKOKKOS_ENABLE_HIP_RELOCATABLE_DEVICE_CODE", "-DDESUL_ATOMICS_ENABLE_HIP_SEPARABLE_COMPILATION"},
      "app.o");
  const std::vector<Row> rows = own_rows({"app.o"});
  CHECK(rows.size() == 2);
  CHECK(contains(named(rows, "Local").at("symbol"), ".intern."));
}

TEST_CASE_FIXTURE(Scratch, "a host run and an nvcc build of one source pair each kernel with itself") {
  compile("cuda-4.5", "helper.cpp", hook_flags() + Words{"-g"}, "gpu.o");
  const std::vector<Row> built = own_rows({"gpu.o"});
  REQUIRE(built.size() == 7);
  std::set<std::string> symbols;
  for (const Row& row : built) symbols.insert(row.at("symbol"));
  CHECK(symbols.size() == built.size());
  CHECK(symbols.count("") == 0);

  for (const char* compiler : {"g++", "clang++"}) {
    CAPTURE(compiler);
    must(with_kokkos(compiler, hook_flags() + Words{"-g", source_path("tests/gpu/programs/helper.cpp"), "-o", "app"}));
    must(kstat({"run", "-o", "run.db", "--", "./app"}));
    std::filesystem::remove("app");  // The database is all that is carried to the cluster.

    const std::vector<Row> rows = own_rows({"run.db", "--target", "gpu.o"});
    CHECK(rows.size() == 8);
    for (const auto& [label, part] :
         {std::pair{"mirror", "::mirror"}, {"shifted", "Table<3>"}, {"last", "Table<80>"}}) {
      const Row row = labelled(rows, label);
      CHECK_MESSAGE(contains(row.at("functor_type"), part), row.at("functor_type"));
      CHECK(row.at("evidence") + row.at("launches") + row.at("has_partner") == "exact1true");
    }
    CHECK(named(rows, "relax (Relax<70>)").at("mechanism") == "constant");
    CHECK(named(rows, "relax (Relax<4>)").at("mechanism") == "argument");
    CHECK(labelled(rows, "host only").at("has_partner") + labelled(rows, "host only").at("evidence") ==
          "falseestimate");
    CHECK(severity_of_gap({"check", "run.db", "--target", "gpu.o", "--max-closure-size", "4096"}, "no-partner") ==
          "note");
    CHECK(rows_with(rows, "launches", "").size() == 2);
    CHECK(contains(must(kstat({"check", "run.db", "--target", "gpu.o", "--max-closure-size", "4096"})).out,
                   "Not checked: the exact size of 1 kernel with no certain match in the target."));
    CHECK(
        contains(must(kstat({"report", "run.db", "--target", "gpu.o", "--all-gaps"})).out, "an estimate: host only."));

    const Words relax{"explain", "run.db", "relax (Relax<4>)", "--target", "gpu.o"};
    const std::string line = must({"sed", "-n", "/^struct Relax/=", source_path("tests/gpu/programs/helper.cpp")}).out;
    CHECK(json_rows(relax, "layouts").at(0).at("line") + '\n' == line);
    const std::vector<Row> members = json_rows({"explain", "run.db", "shifted", "--target", "gpu.o"}, "members");
    for (const char* name : {"body", "first", "field", "weights"}) CHECK(rows_with(members, "name", name).size() == 1);

    const std::vector<Row> changes = json_rows({"diff", "run.db", "gpu.o", "--all"}, "changes");
    CHECK(rows_with(changes, "guessed", "true").empty());
    for (const char* label : {"mirror", "shifted", "last"}) {
      const std::vector<Row> pairs = rows_with(changes, "old_kernel_id", labelled(rows, label).at("kernel_id"));
      CHECK(rows_with(built, "kernel_id", pairs.at(0).at("new_kernel_id")).at(0).at("symbol") ==
            labelled(rows, label).at("symbol"));
    }
  }
  CHECK(contains(run(kstat({"report", "gpu.o", "--target", "run.db"})).err, "it has no kernel of a CUDA, HIP or SYCL"));
}

}  // namespace
}  // namespace kstat::test
