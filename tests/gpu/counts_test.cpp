// The counts of instructions and their lines, against the vendors' disassemblers and the comments in the source.
#include <doctest/doctest.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

const std::string costly = source_path("tests/gpu/programs/costly.cu");

Words nvcc_of(const std::string& version) { return {cuda_tool(version, "nvcc")}; }

Words hipcc_for(const std::string& arch) {
  return {"bash",
          "-c",
          R"(source "$0"; in_sid hipcc "$@")",
          source_path("scripts/lib/toolchains.sh"),
          "-O2",
          "-w",
          "-x",
          "hip",
          "-include",
          "hip/hip_runtime.h",
          "--offload-arch=" + arch};
}

std::vector<Row> scanned(const Words& arguments) {
  return parse_csv(must(kstat_with_disassemblers(Words{"scan", "--format", "csv"} + arguments)).out);
}

// By symbol: instructions, stack accesses, FP64 operations and divisions.
std::map<std::string, std::vector<int>> listed_counts(const Words& disassembler) {
  write_file("listing", must(disassembler).out);
  std::map<std::string, std::vector<int>> all;
  for (const std::string& line :
       lines_of(must({"awk", "-f", source_path("tests/gpu/vendor_counts.awk"), "listing"}).out)) {
    const Words cells = split(line, ',');
    for (std::size_t i = 1; i <= 4; ++i) all[cells[0]].push_back(std::stoi(cells[i]));
  }
  return all;
}

// A function that has code of its own counts for the kernel that calls it.
void check_counts(const std::string& file, const Words& disassembler) {
  const auto listed = listed_counts(disassembler + Words{file});
  const std::vector<Row> rows = scanned({file});
  CHECK(rows.size() == 14);
  for (const Row& row : rows) {
    INFO(row.at("arch"), ' ', row.at("symbol"));
    std::vector<int> expected = listed.at(row.at("symbol"));
    const auto callee = row.at("symbol") == "divides_in_a_call" ? listed.find("_Z5ratioll") : listed.end();
    for (std::size_t i = 0; callee != listed.end() && i < expected.size(); ++i) expected[i] += callee->second[i];
    CHECK(fmt::format("{} {} {} {}", row.at("instructions"), row.at("stack_accesses"), row.at("fp64_ops"),
                      row.at("int64_divisions")) ==
          fmt::format("{} {} {} {}", expected[0], expected[1], expected[2], expected[3]));
    CHECK(row.at("cas_loops") == (row.at("symbol") == "retries" ? "1" : "0"));
  }
}

// Each as "12 trip".
void check_lines(const std::string& file) {
  std::set<std::string> marked;
  const Words source = lines_of(read_file(costly));
  for (std::size_t i = 1; i < source.size(); ++i) {
    if (const std::size_t comment = source[i].find("  // "); comment != std::string::npos)
      marked.insert(fmt::format("{} {}", i + 1, source[i].substr(comment + 5)));
  }
  must({"rm", "-f", "lines.db"});
  scanned({file, "-o", "lines.db"});
  const auto ask = [](const std::string& query) { return lines_of(must({"sqlite3", "lines.db", query}).out); };
  std::set<std::string> found;
  for (const auto& [column, word] : {std::pair{"fp64_round_trips", "trip"},
                                     {"cas_loops", "loop"},
                                     {"int64_divisions", "division"},
                                     {"stack_accesses", "stack"}}) {
    // The slow path of sinf has a stack, and so has a relocatable function that calls another.
    for (const std::string& line :
         ask(fmt::format("SELECT coalesce(line, 0) || ' {}' FROM code_lines JOIN sites ON sites.id = site "
                         "WHERE {} > 0 AND NOT ('{}' = 'stack' AND symbol IN ('stays_float', 'divides_in_a_call'))",
                         word, column, word))) {
      found.insert(line);
    }
  }
  CHECK(fmt::to_string(fmt::join(found, ", ")) == fmt::to_string(fmt::join(marked, ", ")));
  CHECK(ask("SELECT DISTINCT file FROM code_lines WHERE file NOT NULL") == Words{costly});
  CHECK(ask("SELECT sum(instructions) FROM code_lines") == ask("SELECT sum(instructions) FROM code_counts"));
}

TEST_CASE_FIXTURE(Scratch, "a cubin's counts are nvdisasm's, and its lines are the source's") {
  for (const auto& [version, arch] : {std::pair<std::string, std::string>{"12", "sm_75"},
                                      {"12", "sm_80"},
                                      {"12", "sm_90a"},
                                      {"13", "sm_90a"},
                                      {"13", "sm_100"},
                                      {"13", "sm_120"}}) {
    INFO("CUDA ", version, ' ', arch);
    must(nvcc_of(version) + Words{"-cubin", "-lineinfo", "-arch=" + arch, costly, "-o", "code.cubin"});
    CHECK(scanned({"code.cubin"}).at(0).at("arch") == arch);
    check_counts("code.cubin", {KSTAT_TOOLCHAINS "/cuda-tools/bin/nvdisasm", "-c"});
    check_lines("code.cubin");
  }
}

TEST_CASE_FIXTURE(Scratch, "PTX alone and relocatable code have the same costly lines") {
  must(nvcc_of("13") + Words{"-fatbin", "-lineinfo", "-arch=compute_90", costly, "-o", "code.fatbin"});
  check_lines("code.fatbin");
  must(nvcc_of("12") + Words{"-c", "-rdc=true", "-lineinfo", "-arch=sm_90", costly, "-o", "code.o"});
  check_lines("code.o");
  must(nvcc_of("12") + Words{"-dlink", "-cubin", "-arch=sm_90", "code.o", "-o", "linked.cubin"});
  check_lines("linked.cubin");
}

TEST_CASE_FIXTURE(Scratch, "an AMD code object's counts are llvm-objdump's, and its lines are the source's") {
  for (const char* arch : {"gfx906", "gfx90a", "gfx942", "gfx1100", "gfx1201"}) {
    CAPTURE(arch);
    must(hipcc_for(arch) + Words{"-c", "--cuda-device-only", "--no-gpu-bundle-output", "-gline-tables-only", "-gz",
                                 costly, "-o", "code.co"});
    CHECK(scanned({"code.co"}).at(0).at("arch") == arch);
    check_counts("code.co", {KSTAT_TOOLCHAINS "/llvm/bin/llvm-objdump", "--syms", "--disassemble"});
    check_lines("code.co");
  }
}

TEST_CASE_FIXTURE(Scratch, "a list disassembles only the architecture that it shows, and a database has all") {
  must(hipcc_for("gfx90a") + Words{"--offload-arch=gfx1100", "--genco", costly, "-o", "code"});
  write_file("llvm-objdump", "#!/bin/sh\necho >>calls\nexec " KSTAT_TOOLCHAINS "/llvm/bin/llvm-objdump \"$@\"\n");
  must({"chmod", "+x", "llvm-objdump"});
  const auto calls_of = [](const Words& arguments, const std::string& arch) {
    write_file("calls", "");
    const Row row = parse_csv(must(kstat(arguments + Words{"--format", "csv"}), {"PATH=.:/usr/bin"}).out).at(0);
    CHECK(row.at("arch") == arch);
    CHECK(row.at("instructions") != "");
    return read_file("calls").size();
  };
  CHECK(calls_of({"scan", "code"}, "gfx1100") == 1);
  CHECK(calls_of({"export", "code", "--arch", "gfx90a"}, "gfx90a") == 1);
  CHECK(calls_of({"scan", "code", "-o", "all.db"}, "gfx1100") == 2);
  CHECK(calls_of({"export", "all.db", "--arch", "gfx90a"}, "gfx90a") == 0);

  write_file("llvm-objdump", "#!/bin/sh\necho >>calls\nexit 1\n");
  write_file("calls", "");
  const Result old =
      must(kstat({"scan", "code", "--format", "csv", "-o", "old.db", "--all-gaps"}), {"PATH=.:/usr/bin"});
  CHECK(read_file("calls").size() == 1);
  CHECK(contains(old.err, "it may be too old"));
  CHECK(parse_csv(old.out).at(0).at("fp64_ops") == "");
  CHECK(parse_csv(old.out).at(0).at("code_bytes") != "");
}

TEST_CASE_FIXTURE(Scratch, "a template's kernel has a copy in each file that uses it, linked or not") {
  const std::string shared = "template <int N> __global__ void fills(int* a) { a[threadIdx.x] = N; }\n";
  write_file("first.cu", shared + "void first(int* a) { fills<1><<<1, 1>>>(a); fills<2><<<1, 1>>>(a); }\n");
  write_file("second.cu", shared + "void second(int* a) { fills<1><<<1, 1>>>(a); }\n");
  for (const bool is_cuda : {true, false}) {
    const Words compiler = is_cuda ? nvcc_of("13") + Words{"-Xcompiler=-fPIC"} : hipcc_for("gfx90a") + Words{"-fPIC"};
    must(compiler + Words{"-c", "first.cu", "second.cu"});
    must({"g++", "-shared", "first.o", "second.o", "-o", "both.so"});
    must({"sh", "-c", "rm -f both.a; ar rc both.a first.o second.o"});
    for (const Words& input : {Words{"first.o", "second.o"}, {"both.so"}, {"both.a"}, {"both.so", "first.o"}}) {
      INFO(is_cuda, ' ', input.front());
      must({"rm", "-f", "copies.db"});
      const std::vector<Row> rows = scanned(input + Words{"-o", "copies.db"});
      CHECK(rows_with(rows, "name", "fills<1>").at(0).at("copies") == "2");
      CHECK(rows_with(rows, "name", "fills<2>").at(0).at("copies") == "1");
      CHECK(must({"sqlite3", "copies.db", "SELECT file, count(*) FROM code_shares GROUP BY file"}).out ==
            (is_cuda ? "first.*|2\nsecond.*|1\n" : "first.cu|2\nsecond.cu|1\n"));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "two files' different kernels of one name stay apart") {
  const std::string launch = "(float* a) { kernel<<<1, 1>>>(a); }\n";
  write_file("light.cu", "static __global__ void kernel(float* a) { a[0] = 1; }\nvoid light" + launch);
  write_file("heavy.cu",
             "static __global__ void kernel(float* a) { volatile float b[300]; b[int(a[0])] = 1; "
             "a[0] = b[int(a[1])]; }\nvoid heavy" +
                 launch);
  must(nvcc_of("13") + Words{"-Xcompiler=-fPIC", "-c", "light.cu", "heavy.cu"});
  must({"g++", "-shared", "light.o", "heavy.o", "-o", "both.so"});
  for (const Words& input : {Words{"light.o", "heavy.o"}, {"both.so"}, {"both.so", "light.o", "heavy.o"}}) {
    CAPTURE(input.size());
    const std::vector<Row> rows = scanned(input);
    CHECK(rows_with(rows, "copies", "1").size() == 2);
    CHECK(rows_with(rows, "stack_bytes", "1200").size() == 1);
    CHECK(run(kstat(Words{"check", "--max-stack", "100"} + input)).status == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "a Kokkos kernel has the architectures of all objects, and a kernel beside it is named") {
  write_file("mixed.cpp", R"(#include <Kokkos_Core.hpp>
struct Fill { float* a; KOKKOS_FUNCTION void operator()(int i) const { a[i] = 1; } };
void fill(Fill functor) { Kokkos::parallel_for(8, functor); }
__global__ void raw(float* a) { a[0] = 1; })");
  must(with_toolchain("cuda-4.5", {"-w", "-c", "mixed.cpp", "-o", "new.o"}));
  must(with_toolchain("cuda-4.5", {"-w", "-c", "mixed.cpp", "-arch=sm_80", "-o", "old.o"}));
  for (const char* arch : {"sm_80", "sm_90"})
    CHECK(rows_with(scanned({"new.o", "old.o", "--arch", arch}), "name", "Fill").at(0).at("arch") == arch);
  const std::string text = must(kstat({"scan", "new.o", "old.o"})).out;
  CHECK(contains(text, "Not checked: 1 kernel that Kokkos does not launch"));
  CHECK_FALSE(contains(text, "Nothing to tune"));
  CHECK_FALSE(contains(must(kstat({"scan", "new.o", "--all-kernels"})).out, "Not checked"));
}

TEST_CASE_FIXTURE(Scratch, "code that was not decoded is a gap, and the loops of HIP's printf are no finding") {
  write_file("talks.cu", R"(__global__ void talks(int* a) { printf("%d", a[0]); })");
  must(hipcc_for("gfx908") + Words{"--offload-arch=gfx90a", "--genco", "talks.cu", "-o", "code"});
  CHECK(scanned({"code"}).at(0).at("cas_loops") != "0");
  CHECK(contains(must(kstat_with_disassemblers({"scan", "code"})).out, "Not checked: slow code in 1 kernel (gfx908)"));
  CHECK(contains(must(kstat_with_disassemblers({"scan", "code", "--arch", "gfx90a"})).out, "Nothing to tune"));
  must(nvcc_of("12") + Words{"-w", "-cubin", "-arch=sm_60", costly, "-o", "old.cubin"});
  CHECK(contains(must(kstat({"check", "old.cubin", "--max-stack", "999", "--all-gaps"})).out,
                 "slow code in 14 kernels (sm_60)"));
}

TEST_CASE_FIXTURE(Scratch, "a loop with a step of 64 bits divides, and one with an int does not") {
  write_file("loop.cu", R"(template <class I> __global__ void steps(float* a, I n, I step) {
  for (I i = threadIdx.x; i < n; i += step) a[i] += 1;
}
template __global__ void steps(float*, long, long);
template __global__ void steps(float*, int, int);)");
  must(nvcc_of("13") + Words{"-c", "-arch=sm_90", "loop.cu"});
  const std::vector<Row> found = json_rows({"explain", "loop.o"}, "findings");
  REQUIRE(found.size() == 1);
  CHECK(found[0].at("name") == "steps<long>");
  CHECK(contains(found[0].at("remedy"), "counter and step"));
  CHECK_FALSE(contains(must(kstat({"lint", "loop.o", "--all-gaps"})).out, "PTX"));
}

}  // namespace
}  // namespace kstat::test
