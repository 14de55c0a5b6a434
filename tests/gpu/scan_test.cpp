#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

using Facts = std::multiset<std::string>;

const Words dispatch{"mechanism", "pattern", "policy", "work_tag", "hint", "launch_bounds", "exec_space", "evidence"};

void compile(const std::string& toolchain, const Words& flags, const std::string& object) {
  must(
      with_toolchain(toolchain, flags + Words{"-c", source_path("tests/gpu/programs/scan_kernels.cpp"), "-o", object}));
}

std::vector<Row> own_kernels(const std::string& file) {
  std::vector<Row> rows = parse_csv(must(kstat_with_disassemblers({"scan", file, "--format", "csv"})).out);
  const auto is_of_kokkos = [](const Row& row) { return row.at("functor_type").rfind("Kokkos::", 0) == 0; };
  rows.erase(std::remove_if(rows.begin(), rows.end(), is_of_kokkos), rows.end());
  return rows;
}

Facts facts(const std::vector<Row>& rows, const Words& columns) {
  Facts all;
  for (const Row& row : rows) {
    std::string text;
    for (const std::string& column : columns) text += row.at(column) + ' ';
    all.insert(text);
  }
  return all;
}

// plain.o has neither the hook nor debug info.
void check_plain(const std::vector<Row>& hooked) {
  must({"strip", "plain.o", "-o", "stripped.o"});
  for (const char* file : {"plain.o", "stripped.o"}) {
    const std::vector<Row> rows = own_kernels(file);
    CHECK(facts(rows, dispatch) == facts(hooked, dispatch));
    CHECK(facts(rows_with(rows, "mechanism", "argument"), {"closure_size"}) ==
          facts(rows_with(hooked, "mechanism", "argument"), {"closure_size"}));
    // A stripped file has no host symbols to find the other sizes by.
    if (file == std::string("plain.o")) CHECK(facts(rows, {"closure_size"}) == facts(hooked, {"closure_size"}));
    CHECK(rows_with(rows, "closure_on_stack", "").empty());
    for (const char* name : {"Sized<40000>", "Sized<16> [Tag]", "Sized<56, …>", "Sum", "Prefix", "fill::lambda#1"}) {
      CHECK_MESSAGE(rows_with(rows, "name", name).size() == 1, name);
    }
  }
}

// The hook's records are the reference: oracle_test.cpp holds those against the compilers' assembly.
void check_unhooked(const std::string& toolchain, const Words& debug_flags, const std::vector<Words>& variants) {
  compile(toolchain, hook_flags(), "hooked.o");
  const std::vector<Row> hooked = own_kernels("hooked.o");
  REQUIRE(hooked.size() == 11);
  CHECK(must(kstat({"scan", "hooked.o"})).err == "");
  for (const Row& row : hooked) {
    const std::string kind = row.at("mechanism") == "argument" ? "local" : row.at("mechanism");
    CHECK(contains(row.at("symbol"), "_launch_" + kind + "_memory"));
  }
  must({"strip", "hooked.o", "-o", "stripped.o"});
  CHECK(facts(own_kernels("stripped.o"), {"functor_size", "symbol"}) == facts(hooked, {"functor_size", "symbol"}));

  compile(toolchain, debug_flags, "debug.o");
  must({"ar", "rc", "debug.a", "debug.o"});
  const Words sized = dispatch + Words{"closure_size", "functor_size", "functor_align"};
  for (const char* file : {"debug.o", "debug.a"}) CHECK(facts(own_kernels(file), sized) == facts(hooked, sized));

  must({"objcopy", "--strip-debug", "debug.o", "plain.o"});
  check_plain(hooked);
  for (const Words& flags : variants) {
    CAPTURE(flags.back());
    compile(toolchain, flags, "plain.o");
    check_plain(hooked);
  }
}

// A library that is only partly hooked lists every kernel. plain.o is the part without the hook.
void check_partly_hooked() {
  std::filesystem::create_directory("mixed");
  std::filesystem::copy("plain.o", "mixed");
  write_file("part.cpp",
             "#include <Kokkos_Core.hpp>\nvoid part() { Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) {}); }\n");
  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-Xcompiler=-fPIC", "-c", "part.cpp", "-o", "mixed/part.o"}));
  must({"g++", "-shared", "-s", "mixed/plain.o", "mixed/part.o", "-o", "mixed/libmixed.so"});
  CHECK(own_kernels("mixed/libmixed.so").size() == 12);
  CHECK(contains(must(kstat({"scan", "mixed/libmixed.so", "--all-gaps"})).out,
                 "no exact size: build with $(kstat flags --debug)"));
  CHECK(own_kernels("mixed").size() == 12);
}

// One case, so that the hooked build is compiled once.
TEST_CASE_FIXTURE(Scratch, "an unhooked CUDA build of Kokkos 4.5 scans as the hooked one does, also as a library") {
  std::vector<Words> variants{{"-DKOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE",
                               "-DDESUL_ATOMICS_ENABLE_CUDA_SEPARABLE_COMPILATION", "-rdc=true"}};
  if (is_whole()) variants.insert(variants.end(), {Words{"-O1"}, Words{"-arch=compute_90"}});
  check_unhooked("cuda-4.5", {"-g", "-O3", "-Xcompiler=-fPIC,-fno-plt"}, variants);

  // Closures have their sizes however a library's calls are bound.
  const Facts truth = facts(own_kernels("hooked.o"), {"closure_size"});
  compile("cuda-4.5", {"-Xcompiler=-fPIC,-O0"}, "plain.o");
  for (const char* object : {"plain.o", "debug.o"}) {
    must({"g++", "-shared", "-Wl,--strip-debug", object, "-o", "libplain.so"});
    CHECK_MESSAGE(facts(own_kernels("libplain.so"), {"closure_size"}) == truth, object);
  }
  check_partly_hooked();
}

TEST_CASE_FIXTURE(Scratch, "an unhooked CUDA build of Kokkos 5.2 scans as the hooked one does") {
  check_unhooked("cuda-5.2", {"-g", "-Xfatbin=-compress-all"}, {});
}

TEST_CASE_FIXTURE(Scratch, "an unhooked HIP build scans as the hooked one does") {
  check_unhooked("hip-5.2", {"-g", "-fstandalone-debug", "--offload-compress"},
                 is_whole() ? std::vector<Words>{{"-O1"}} : std::vector<Words>{});
}

}  // namespace
}  // namespace kstat::test
