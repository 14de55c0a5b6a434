// Slow code and its remedies in real builds. What is expected comes from the source and the vendors' tools.
#include <doctest/doctest.h>

#include <algorithm>
#include <regex>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

bool is_nvcc(const std::string& toolchain) { return contains(toolchain, "cuda"); }

Words toolchains_of_ci() {
  return is_whole() ? Words{"cuda-4.5", "hip-4.5", "cuda-5.2", "hip-5.2"} : Words{"cuda-5.2", "hip-4.5"};
}

// Leaves NAME.o, and its scan as NAME.db. Returns the application's kernels.
std::vector<Row> scanned_build(const std::string& toolchain, const std::string& source, const std::string& name,
                               const Words& flags) {
  must(with_toolchain(toolchain, flags + Words{"-w", "-O2", "-c", source, "-o", name + ".o"}));
  must(kstat_with_disassemblers({"scan", name + ".o", "-o", name + ".db"}));
  std::vector<Row> kernels = exported({name + ".db"});
  const auto is_kokkos_own = [](const Row& row) { return row.at("name").rfind("Kokkos::", 0) == 0; };
  kernels.erase(std::remove_if(kernels.begin(), kernels.end(), is_kokkos_own), kernels.end());
  return kernels;
}

// As "Damp unintended-fp64 35", sorted.
Words code_findings_in(const std::string& database) {
  Words found;
  for (const Row& row : json_rows({"explain", database}, "findings"))
    found.push_back(row.at("name") + ' ' + row.at("rule") + ' ' + row.at("line"));
  std::sort(found.begin(), found.end());
  return found;
}

// The vendor's listing of the machine code in an object.
std::string machine_code(const std::string& toolchain, const std::string& object) {
  const std::string path = "PATH=" KSTAT_TOOLCHAINS "/cuda-tools/bin:" KSTAT_TOOLCHAINS "/llvm/bin:/usr/bin";
  if (is_nvcc(toolchain)) return must({"env", path, "cuobjdump", "-sass", object}).out;
  return must({"env", path, "sh", "-c", R"(llvm-objdump --offloading "$0" >&2 && llvm-objdump -d "$0".*gfx90a*)",
               object})
      .out;
}

// How many instructions fit `pattern` in each device function whose name has `name`.
std::vector<std::uint64_t> instructions_like(const std::string& listing, const std::string& name, const char* pattern) {
  const std::regex wanted(pattern);
  std::vector<std::uint64_t> counts;
  bool is_inside = false;
  for (const std::string& line : lines_of(listing)) {
    if (contains(line, "Function : ") || contains(line, ">:")) {
      is_inside = contains(line, name);
      if (is_inside) counts.push_back(0);
    } else if (is_inside && std::regex_search(line, wanted)) {
      ++counts.back();
    }
  }
  REQUIRE_MESSAGE(!counts.empty(), name);
  return counts;
}

// Kokkos may compile several device functions for one kernel.
bool is_among(const std::string& count, const std::vector<std::uint64_t>& counts) {
  return std::find(counts.begin(), counts.end(), std::stoul(count)) != counts.end();
}

constexpr const char* stack_instruction = R"(\b(LDL|STL)\b|(buffer|scratch)_(load|store))";
constexpr const char* fp64_instruction = R"(\bD(ADD|MUL|FMA|SETP)\b|\.F64|v_\w+_f64)";
constexpr const char* cas_instruction = R"(\.CAS|cmpswap)";

TEST_CASE_FIXTURE(Scratch, "each kind of slow code has its column, finding and line, and its remedy removes it") {
  const std::string source = source_path("tests/gpu/programs/slow_kernels.cu");
  const auto line_of = [&](const std::string& kernel) {
    return lines_of(must({"sed", "-n", "\\|// " + kernel + "$|=", source}).out).at(0);
  };
  for (const std::string& toolchain : toolchains_of_ci()) {
    CAPTURE(toolchain);
    const Scratch folder;
    const Words flags = debug_flags_for(with_toolchain(toolchain, {}));
    const std::vector<Row> kernels = scanned_build(toolchain, source, "slow", flags + Words{"-DSLOW"});
    const auto column = [&](const std::string& kernel, const char* name) {
      return rows_with(kernels, "name", kernel).at(0).at(name);
    };
    std::map<std::string, std::string> faults{
        {"Damp", "unintended-fp64"}, {"Mix", "spills"}, {"Peak", "cas-loop"}, {"Wrap", "int64-division"}};
    if (toolchain != "hip-5.2") faults["Count"] = "cas-loop";
    faults.insert(is_nvcc(toolchain) ? std::pair("Cube", "unintended-fp64") : std::pair("Deposit", "cas-loop"));
    // Which of Mix's three loops spills most is the compiler's choice.
    const std::string spilling =
        rows_with(json_rows({"explain", "slow.db"}, "findings"), "name", "Mix").at(0).at("line");
    CHECK(contains(lines_of(read_file(source)).at(std::stoul(spilling) - 1), "now[s]"));
    const auto place_of = [&](const std::string& kernel) { return kernel == "Mix" ? spilling : line_of(kernel); };
    Words expected;
    for (const auto& [kernel, rule] : faults) {
      CAPTURE(kernel);
      expected.push_back(kernel + ' ' + rule + ' ' + place_of(kernel));
      const Words shown = lines_of(must(kstat({"explain", "slow.db", kernel, "--lines"})).out);
      CHECK(shown.at(0).rfind("slow_kernels.cu:" + place_of(kernel) + " matters most", 0) == 0);
      const std::vector<Row> lines = json_rows({"explain", "slow.db", kernel, "--lines"}, "lines");
      CHECK(contains(rows_with(lines, "line", place_of(kernel)).at(0).at("text"),
                     kernel == "Mix" ? "now[s]" : "// " + kernel));
      CHECK(column(kernel, "cas_loops") == (rule == "cas-loop" ? "1" : "0"));
      CHECK(column(kernel, "int64_divisions") == (kernel == "Wrap" ? "1" : "0"));
      CHECK((column(kernel, "fp64_ops") != "0") == (rule == "unintended-fp64" || kernel == "Mix"));
    }
    CHECK(code_findings_in("slow.db") == expected);

    const std::string slow = machine_code(toolchain, "slow.o");
    const Row total = json_rows({"explain", "slow.db", "Mix", "--lines"}, "total").at(0);
    CHECK(is_among(total.at("stack_accesses"), instructions_like(slow, "3Mix", stack_instruction)));
    CHECK(is_among(column("Damp", "fp64_ops"), instructions_like(slow, "4Damp", fp64_instruction)));
    CHECK(instructions_like(slow, "4Peak", cas_instruction).at(0) != 0);

    const Words atomics = is_nvcc(toolchain) ? Words{} : Words{"-munsafe-fp-atomics"};
    CHECK(scanned_build(toolchain, source, "fixed", flags + atomics).size() == kernels.size());
    CHECK(code_findings_in("fixed.db").empty());
    const std::string fixed = machine_code(toolchain, "fixed.o");
    for (const auto& [kernel, gone] : {std::pair("3Mix", stack_instruction),
                                       {"4Damp", fp64_instruction},
                                       {"5Count", cas_instruction},
                                       {"7Deposit", cas_instruction},
                                       {"4Peak", cas_instruction}}) {
      for (const std::uint64_t count : instructions_like(fixed, kernel, gone)) CHECK_MESSAGE(count == 0, kernel);
    }

    const std::string notes =
        run(kstat({"check", "slow.db", "--baseline", "fixed.db", "--resources", "--format", "github"})).out;
    CHECK(contains(notes, "slow_kernels.cu,line=" + place_of("Damp") + ",title=Floats are calculated in double"));
    CHECK(contains(notes, "slow_kernels.cu,line=" + place_of("Mix") + ",title=A kernel's values no longer fit"));
    // nvdisasm counts live registers only in the code of its own major version.
    if (toolchain == "cuda-5.2") {
      // Every element of the array is live in the loop, in two registers.
      const Row live =
          rows_with(
              parse_csv(
                  must(kstat_with_disassemblers({"explain", "fixed.o", "Mix", "--lines", "--format", "csv"})).out),
              "line", line_of("Mix"))
              .at(0);
      CHECK(std::stoul(live.at("live_registers")) >= 2 * 72);
      CHECK(contains(must(kstat_with_disassemblers({"explain", "fixed.o", "Mix", "--lines"})).out,
                     "The most registers, "));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "Kokkos's own divisions and loops around a functor give no finding") {
  const std::string source = source_path("tests/gpu/programs/plain_bodies.cu");
  for (const std::string& toolchain : toolchains_of_ci()) {
    for (const bool has_lines : {false, true}) {
      if (!has_lines && !is_whole()) continue;
      CAPTURE(toolchain);
      CAPTURE(has_lines);
      const Scratch folder;
      const std::vector<Row> kernels =
          scanned_build(toolchain, source, "app", has_lines ? debug_flags_for(with_toolchain(toolchain, {})) : Words{});
      CHECK(kernels.size() == 12);
      CHECK(rows_with(kernels, "int64_divisions", "").empty());
      CHECK(rows_with(kernels, "int64_divisions", "0").size() < kernels.size());
      CHECK(code_findings_in("app.db") == Words{});
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "a kernel outside Kokkos loses its stack or its slow code to the remedy that it is given") {
  const std::string source = source_path("tests/gpu/programs/slow_foreign.cu");
  const std::map<std::string, std::pair<std::string, std::string>> advice{
      {"bounded", {"spills", "__launch_bounds__(256, 1)"}},
      {"crowded", {"spills", "keep fewer values live"}},
      {"indexed", {"stack", "#pragma unroll"}},
      {"passed", {"stack", "inline the function"}},
      {"looped", {"cas-loop", "atomicAdd"}},
      {"divided", {"int64-division", "an int"}}};
  for (const std::string& toolchain : toolchains_of_ci()) {
    CAPTURE(toolchain);
    const Scratch folder;
    scanned_build(toolchain, source, "slow", {"-DSLOW"});
    const std::vector<Row> fixed =
        scanned_build(toolchain, source, "fixed", is_nvcc(toolchain) ? Words{} : Words{"-munsafe-fp-atomics"});
    CHECK(code_findings_in("fixed.db") == Words{});
    for (const auto& entry : advice) {
      const std::string& kernel = entry.first;
      CAPTURE(kernel);
      const std::vector<Row> found = json_rows({"explain", "slow.db", kernel}, "findings");
      REQUIRE(found.size() == 1);
      CHECK(found[0].at("rule") == entry.second.first);
      CHECK(contains(found[0].at("remedy"), entry.second.second));
      CHECK(rows_with(fixed, "name", kernel).at(0).at("stack_bytes") == "0");
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "a local struct leaves the stack once it initialises its Views, as the advice says") {
  const std::string source = source_path("tests/gpu/programs/local_copy.cpp");
  CHECK(scanned_build("cuda-5.2", source, "slow", {"-DSLOW"}).at(0).at("stack_bytes") != "0");
  CHECK(contains(json_rows({"explain", "slow.db", "Blend"}, "findings").at(0).at("remedy"), "initialise them"));
  CHECK(scanned_build("cuda-5.2", source, "fixed", {}).at(0).at("stack_bytes") == "0");
}

}  // namespace
}  // namespace kstat::test
