// kstat lint on GPU builds, where the device code says what is read.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gaps.hpp"
#include "harness/printing.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"
#include "verdicts.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch,
                  "with device code, a faulty kernel is an error, an idle mirror is not, and a twin is nothing") {
  const std::string source = source_path("tests/lint/programs/faults.cpp");
  must(with_kokkos("g++", hook_flags() + Words{"-g", source, "-o", "app"}));
  must(kstat({"run", "--pointers", "-o", "run.db", "--", "./app"}));
  for (const std::string toolchain : {"cuda-4.5", "hip-5.2"}) {
    INFO(toolchain);
    must(with_toolchain(toolchain, hook_flags() + debug_flags(toolchain) + Words{"-c", source, "-o", "gpu.o"}));
    std::set<std::string> bad;
    for (const Row& row : findings({"run.db", "--target", "gpu.o"})) {
      if (row.at("rule") == "closure-on-stack") continue;
      const Words label = split(row.at("label"), ' ');
      INFO(row.at("label"), ": ", row.at("message"));
      REQUIRE(label.size() == 3);
      CHECK(row.at("rule") == label[1]);
      CHECK(label[0] != "good");
      if (label[0] == "bad") bad.insert(row.at("label"));
      // A copy to the stack, for a run-time index, can hide which member of an element is read.
      if (label[0] == "idle" || label[2] != "array")
        CHECK(row.at("severity") == (label[0] == "bad" ? "error" : "warning"));
    }
    CHECK(bad.size() == 6 * 4);
    CHECK(run(kstat_with_disassemblers({"lint", "gpu.o"})).status == 1);
    const Words report = lines_of(must(kstat_with_disassemblers({"report", "gpu.o"})).out);
    CHECK(contains(report.at(0), "errors would make the program fail"));
  }
}

TEST_CASE_FIXTURE(Scratch, "each kernel that fails on a GPU gets an error, and none that works does") {
  const std::string source = source_path("tests/gpu/programs/verdicts.cpp");
  // Each of these compiles the message of Kokkos's abort in another way.
  for (const std::string toolchain : {"cuda-3.4", "cuda-4.5", "cuda-5.2", "hip-4.5", "hip-5.2"}) {
    if (toolchain == "cuda-3.4" && !is_whole()) continue;
    INFO(toolchain);
    const Words whole_classes = contains(toolchain, "hip") ? Words{} : Words{"-Xcompiler=-femit-class-debug-always"};
    must(with_toolchain(toolchain, hook_flags() + debug_flags(toolchain) + whole_classes + Words{"-c", source}));
    CHECK(verdicts_of({"verdicts.o"}) == verdicts_in(source, toolchain));
    // Kokkos's abort does not ask what the GPU can read.
    const std::vector<Row> unified = findings({"verdicts.o", "--unified-memory"});
    CHECK(rows_with(unified, "name", "Conditional").size() == 1);
    CHECK(rows_with(unified, "name", "through_data::lambda#1").empty());
  }
}

TEST_CASE_FIXTURE(Scratch, "a host build takes no View of the default space for a host View, nor lends one as such") {
  write_file("app.cpp", R"(#include <Kokkos_Core.hpp>
using Space = Kokkos::DefaultExecutionSpace;
template <class View> struct Fill { View v; KOKKOS_FUNCTION void operator()(int i) const { v(i) = 1; } };
template <class View> void fill(const char* label, const View& v) { Kokkos::parallel_for(label, 1, Fill<View>{v}); }
struct Portable { Kokkos::View<double*, Space::memory_space> v; KOKKOS_FUNCTION void operator()(int i) const { v(i) = 1; } };
int main() {
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<double*, Space::device_type> v("v", 2);
  Kokkos::parallel_for("portable", 1, Portable{v});
  fill("device", v);
  fill("subview", Kokkos::subview(v, Kokkos::pair(0, 1)));
  fill("mirror", Kokkos::create_mirror(v));
})");
  must(with_toolchain("host-4.5", hook_flags() + Words{"-g", "-c", "app.cpp", "-o", "host.o"}));
  const std::vector<Row> rows = findings({"host.o"});
  REQUIRE(rows.size() == 1);
  CHECK(contains(rows[0].at("type"), "ViewHooks"));
  CHECK(contains(must(kstat({"lint", "host.o", "--all-gaps"})).out, "which Views would stay on the host"));

  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-w", "-c", "app.cpp", "-o", "bare.o"}));
  CHECK(rows_with(findings({"bare.o"}), "severity", "error").size() == 1);  // The mirror's, with no debug info.
  CHECK(rows_with(findings({"host.o", "--target", "bare.o"}), "name", "Portable").empty());
  CHECK(contains(run(kstat({"explain", "host.o", "Portable", "--target", "bare.o"})).out, "HostSpace"));
}

TEST_CASE_FIXTURE(Scratch,
                  "lint calls nothing harmless that it could not see, and a debug build gives no false error") {
  write_file("app.cpp", R"(#include <Kokkos_DualView.hpp>
using Values = Kokkos::View<double*>; using Mirror = Kokkos::View<double*, Kokkos::HostSpace>;
struct Idle { Values out, in; Mirror host; KOKKOS_FUNCTION void operator()(int i) const { if (out(i) > 0) out(i) = FROM(i); } };
void idle(const Idle& one) { Kokkos::parallel_for(8, one); }
void extent(Values out, Mirror host) { Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = host.extent(0); }); }
#ifdef FAULTS
struct Listed { Values out; std::vector<double> list; KOKKOS_FUNCTION void operator()(int i) const { out(i) = list[i]; } };
void listed(const Listed& one) { Kokkos::parallel_for(8, one); }
void dual(Values out, Kokkos::DualView<double*> both) { Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = both.h_view(i); }); }
void twin(Values out, Kokkos::DualView<double*> both) { Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = both.d_view(i); }); }
#endif)");
  const auto build = [](const char* object, const Words& options) {
    must(with_toolchain("cuda-4.5", hook_flags() + options + Words{"-w", "-g", "-c", "app.cpp", "-o", object}));
  };
  for (const std::string& debug : is_whole() ? Words{"-G", "-DKOKKOS_ENABLE_DEBUG_BOUNDS_CHECK"} : Words{"-G"}) {
    build("debug.o", {"-DFROM=in", debug});
    CHECK(rows_with(findings({"debug.o"}), "rule", "host-view").size() == 2);
    CHECK(run(kstat({"lint", "debug.o"})).status == 0);
  }
  build("old.o", {"-DFROM=in"});
  build("new.o", {"-DFROM=host", "-DFAULTS"});
  std::map<std::string, Row> by_line;
  for (const Row& row : findings({"new.o", "--baseline", "old.o"})) by_line[row.at("line")] = row;
  REQUIRE(by_line.size() == 3);
  CHECK(by_line.at("3").at("member") == "host");
  CHECK(by_line.at("3").at("severity") == "error");
  CHECK(contains(by_line.at("7").at("message"), "nvcc drops the code"));
  CHECK(by_line.at("9").at("severity") == "error");

  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-w", "-g", "-DFROM=in", "-arch=compute_90", "-code=sm_90", "-c",
                                                       "app.cpp", "-o", "cubin.o"}));
  CHECK(severity_in_csv({"lint", "cubin.o", "--strict"}, "unread-code", {"PATH=/none"}) == "warning");
  CHECK(contains(run(kstat({"lint", "cubin.o", "--all-gaps"}), {"PATH=/none"}).out,
                 "the device code of 2 kernels (the build has no PTX"));
}

TEST_CASE_FIXTURE(Scratch, "kernels outside Kokkos have their arguments' size, resources and members, and a limit") {
  const std::string source = source_path("tests/gpu/programs/foreign.cu");
  for (const std::string toolchain : {"cuda-4.5", "hip-5.2"}) {
    INFO(toolchain);
    must(with_toolchain(toolchain, debug_flags(toolchain) + Words{"-c", source, "-o", "own.o"}));
    CHECK(exported({"own.o"}).size() == 5);
    const std::vector<Row> rows = parse_csv(must(kstat({"scan", "own.o", "--all-kernels", "--format", "csv"})).out);
    REQUIRE(rows.size() == 5);
    CHECK(rows_with(rows, "mechanism", "argument").size() == 5);
    const Row near = rows_with(rows, "name", "near_limit").at(0);
    CHECK(near.at("closure_size") == "3858");
    CHECK(rows_with(rows, "name", "small").at(0).at("closure_size") == "12");
    if (contains(toolchain, "cuda")) {
      CHECK(std::stoul(near.at("registers")) == after(usage_of(usage_report({"own.o"}), near.at("symbol")), "REG:"));
    }
    const std::string first = contains(toolchain, "cuda") ? "[argument 1]" : "borrowed";
    std::set<std::string> all;
    for (const Row& row : findings({"own.o", "--all-kernels"}))
      all.insert(row.at("rule") + ' ' + row.at("severity") + ' ' + row.at("member"));
    CHECK(Words(all.begin(), all.end()) == Words{"argument-limit warning ",
                                                 "captures-reference error " + first + ".scale",
                                                 "captures-this error body.this"});
  }
  must(with_toolchain("cuda-4.5", {"-w", "-arch=compute_90", "-c", source, "-o", "ptx.o"}));
  const std::vector<Row> rows = parse_csv(must(kstat({"scan", "ptx.o", "--all-kernels", "--format", "csv"})).out);
  CHECK(rows_with(rows, "name", "near_limit").at(0).at("closure_size") == "3858");
}

}  // namespace
}  // namespace kstat::test
