#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "fuzzing/parsers.hpp"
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

// The hook's records are the reference: oracle_test.cpp holds those against the compilers' assembly.
void check_unhooked(const std::string& toolchain, const Words& debug_flags, const std::vector<Words>& variants) {
  const Scratch scratch;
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

  for (const Words& flags : variants) {
    CAPTURE(flags.back());
    compile(toolchain, flags, "plain.o");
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
}

TEST_CASE("an unhooked CUDA build of Kokkos 4.5 scans as the hooked one does") {
  check_unhooked("cuda-4.5", {"-g", "-O2"},
                 {{"-O1"},
                  {"-arch=compute_90"},
                  {"-DKOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE", "-DDESUL_ATOMICS_ENABLE_CUDA_SEPARABLE_COMPILATION",
                   "-rdc=true"}});
}

TEST_CASE("an unhooked CUDA build of Kokkos 5.2 scans as the hooked one does") {
  check_unhooked("cuda-5.2", {"-g"}, {{"-Xfatbin=-compress-all"}});
}

TEST_CASE("an unhooked HIP build scans as the hooked one does") {
  check_unhooked("hip-5.2", {"-g", "-fstandalone-debug"}, {{"-O1"}, {"--offload-compress"}});
}

TEST_CASE_FIXTURE(Scratch, "a GPU library that is only partly hooked lists every kernel") {
  compile("cuda-4.5", {"-Xcompiler=-fPIC"}, "plain.o");
  write_file("part.cpp",
             "#include <Kokkos_Core.hpp>\nvoid part() { Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) {}); }\n");
  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-Xcompiler=-fPIC", "-c", "part.cpp"}));
  must({"g++", "-shared", "-s", "plain.o", "part.o", "-o", "libmixed.so"});
  CHECK(own_kernels("libmixed.so").size() == 12);
  CHECK(contains(must(kstat({"scan", "libmixed.so"})).out, "build with the hook"));
  CHECK(own_kernels(".").size() == 12);
}

TEST_CASE_FIXTURE(Scratch, "device code and launch symbols with random damage are read or refused") {
  for (const char* toolchain : {"cuda-4.5", "hip-4.5"}) {
    CAPTURE(toolchain);
    compile(toolchain, {"-O1"}, "app.o");
    must({"objcopy", "-O", "binary", "-j", ".nv_fatbin", "-j", ".hip_fatbin", "app.o", "code"});
    CHECK(parsers().at("device-code")(read_file("code")) >= 8);
    CHECK(changed_results("device-code", read_file("code"), 1000) > 0);
    CHECK(changed_results("binary", read_file("app.o"), 200) > 0);
    for (const std::string& symbol : lines_of(must({"nm", "-j", "app.o"}).out)) {
      if (symbol.rfind("_ZN6Kokkos4ImplL3", 0) == 0) CHECK(changed_results("symbol", symbol, 100) > 0);
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "PTX and listings of machine code with random damage are read or refused") {
  const std::string source = source_path("tests/gpu/programs/trade_off.cpp");
  must(with_toolchain("cuda-4.5", {"-c", source, "--keep"}));
  must(with_toolchain("hip-5.2", {"-c", source, "-O2", "--save-temps"}));
  const std::string tools = KSTAT_TOOLCHAINS;
  const std::map<std::string, std::string> seeds{
      {"ptx", read_file("trade_off.ptx")},
      {"nvidia-listing", must({tools + "/cuda-tools/bin/nvdisasm", "--print-code", "trade_off.sm_90.cubin"}).out},
      {"amd-listing",
       must({tools + "/llvm/bin/llvm-objdump", "-d", "trade_off-hip-amdgcn-amd-amdhsa-gfx90a.out"}).out}};
  for (const auto& seed : seeds) {
    CAPTURE(seed.first);
    CHECK(parsers().at(seed.first)(seed.second) >= 4);
    CHECK(changed_results(seed.first, seed.second, 300) > 0);
  }
}

TEST_CASE_FIXTURE(Scratch, "a linked library's closures have their sizes, however its calls are bound") {
  compile("cuda-4.5", hook_flags(), "hooked.o");
  const Facts truth = facts(own_kernels("hooked.o"), {"closure_size"});
  for (const std::string flags : {"-Xcompiler=-fPIC,-O0", "-Xcompiler=-fPIC,-O3,-fno-plt"}) {
    compile("cuda-4.5", {flags}, "plain.o");
    must({"g++", "-shared", "plain.o", "-o", "libplain.so"});
    CHECK_MESSAGE(facts(own_kernels("libplain.so"), {"closure_size"}) == truth, flags);
  }
}

}  // namespace
}  // namespace kstat::test
