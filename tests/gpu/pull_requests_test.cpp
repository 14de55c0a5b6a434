// A project with a kstat.toml and a kstat.lock, and pull requests that a bare `kstat check` has to fail or pass.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

// Each text is replaced wherever it stands. An @ marks the line that the failure must name.
using Edits = std::vector<std::pair<std::string, std::string>>;

struct PullRequest {
  std::string name;  // For a bad one, the rule that it breaks.
  Edits edits;
};

std::string edited_tank(const Edits& edits) {
  std::string source = read_file(source_path("tests/gpu/programs/tank.cpp"));
  for (const auto& [old_text, new_text] : edits) {
    REQUIRE_MESSAGE(contains(source, old_text), old_text);
    replace_all(source, old_text, new_text);
  }
  return source;
}

Result bare_check(const Words& options = {}) { return run(kstat_with_disassemblers(Words{"check"} + options)); }

class Project : Scratch {
 public:
  explicit Project(bool has_run) : has_run_(has_run) {
    write_file("kstat.toml", has_run ? "inputs = [\"run.db\"]\ntarget = \"build\"\n" : "inputs = [\"build\"]\n");
    build(edited_tank({}));
    REQUIRE(bare_check({"--accept"}).status == 0);
    lock_ = read_file("kstat.lock");
  }

  void build(const std::string& source, const std::string& file = "tank.cpp") const {
    for (const char* old : {"build", "run.db"}) std::filesystem::remove_all(old);
    std::filesystem::create_directories("build");
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    write_file(file, source);
    const Words flags = debug_flags_for({cuda_tool("12", "nvcc")});
    must(with_toolchain("cuda-4.5",
                        flags + Words{"-w", "-O2", "-c", std::filesystem::absolute(file), "-o", "build/app.o"}));
    if (!has_run_) return;
    must(with_kokkos("g++", debug_flags_for({"g++"}) + Words{"-w", file, "-o", "app"}));
    must(kstat({"run", "-o", "run.db", "--", "./app"}));
  }

  void must_fail(const PullRequest& request) const {
    std::string source = edited_tank(request.edits);
    const std::size_t mark = source.find('@');
    const std::string line =
        std::to_string(1 + std::count(source.begin(), source.begin() + static_cast<std::ptrdiff_t>(mark), '\n'));
    build(source.erase(mark, 1));
    const Result result = bare_check();
    INFO(request.name, " at line ", line, '\n', result.out, result.err);
    CHECK(result.status == 1);
    CHECK(result.out.rfind("Failed: ", 0) == 0);
    const Words lines = lines_of(result.out);
    CHECK(std::count_if(lines.begin(), lines.end(), [&](const std::string& text) {
            return text.rfind(" error ", 0) == 0 && contains(text, ' ' + request.name + ' ') &&
                   contains(text, " tank.cpp:" + line + ' ');
          }) == 1);
  }

  // Returns whether the lock would stay as it is.
  bool must_pass(const PullRequest& request, const std::string& file = "tank.cpp") const {
    build(edited_tank(request.edits), file);
    const Result result = bare_check();
    INFO(request.name, '\n', result.out, result.err);
    CHECK(result.status == 0);
    CHECK(result.out.rfind("Passed: ", 0) == 0);
    CHECK(contains(lines_of(result.out).at(0),
                   has_run_ ? "mechanism, resources, code, lint and steps" : "mechanism, resources, code and lint"));
    REQUIRE(bare_check({"--accept", "--baseline", "next.lock"}).status == 0);
    return read_file("next.lock") == lock_;
  }

 private:
  bool has_run_;
  std::string lock_;
};

const std::string cool_launch = "Kokkos::parallel_for(\"cool\"";
const std::string cooling = "cells(i) -= heat(i);";
const std::string stirring = "speed(i) -= 0.3F * speed(i) * speed(i);";

// The kernel "cool" gains a term, which may use a new variable.
Edits cool_with(const std::string& declaration, const std::string& term) {
  return {{cool_launch, declaration + '@' + cool_launch}, {cooling, "cells(i) -= heat(i) * " + term + ';'}};
}

TEST_CASE("a bare check fails each pull request that makes a kernel slower, at its line") {
  const Project project(false);
  const std::string local_array =
      "double a[64]; for (int k = 0; k < 64; ++k) a[k] = heat(k); cells(i) -= a[int(cells(i))];";
  for (const PullRequest& request : std::vector<PullRequest>{
           {"worse", cool_with("", "table.values[5]")},
           {"new",
            {{cool_launch,
              "@Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { cells(i) = table.values[i]; });\n" + cool_launch}}},
           {"larger-stack", {{cooling, '@' + local_array}}},
           {"lower-occupancy",
            {{"Kokkos::parallel_for(\"stir\"", "@Kokkos::parallel_for(\"stir\""},
             {stirring, "shuffle<90>(&speed(i));"}}},
           {"new-spills",
            {{"<256, 1>", "<1024, 1>"},
             {"KOKKOS_FORCEINLINE", "@KOKKOS_FORCEINLINE"},
             {stirring, "shuffle<120>(&speed(i));"}}},
           {"larger-stack",
            {{"out[threadIdx.x] = 1;",
              "@float a[256]; for (int k = 0; k < 256; ++k) a[k] = out[k]; *out = a[int(*out)];"}}},
           {"unintended-fp64", {{stirring, "@speed(i) -= 0.3 * speed(i) * speed(i);"}}},
           {"cas-loop",
            {{"Kokkos::atomic_add(&tallies(i % width), 1L);",
              "@Kokkos::atomic_max(&speed(i % width), float(tallies(i)));"}}},
           {"int64-division",
            {{"Kokkos::atomic_add(&tallies(i % width)",
              "@Kokkos::atomic_add(&tallies(width * i % tallies.extent(0))"}}}})
    project.must_fail(request);
}

TEST_CASE("a bare check fails each pull request that would crash on a GPU, at its line") {
  const Project project(false);
  const std::string fill_launch = "Kokkos::parallel_for(\"fill\"";
  for (const PullRequest& request : std::vector<PullRequest>{
           {"captures-this", {{fill_launch, '@' + fill_launch}, {"+= rate", "+= inflow"}}},
           {"captures-reference", cool_with("const Ratio ratio{table.values[0]};", "ratio.value")},
           {"host-view", cool_with("const auto mirror = Kokkos::create_mirror(heat);", "mirror(i)")},
           {"host-container", cool_with("const std::vector<double> weights(8);", "weights[i]")},
           {"host-pointer", cool_with("static Mesh all; const Mesh* mesh = &all;", "mesh->dimensions")},
           {"virtual-functions", cool_with("const Shape shape;", "area_of(shape)")},
           {"virtual-base", {{"struct Drain : Store", "@struct Drain : virtual Store"}}},
           {"dropped-code", cool_with("const Gas gas{table.values[0]};", "heat_of(gas, cells(i))")},
           {"device-view-on-host", {{"return copy(0);", "@return cells(0);"}}}})
    project.must_fail(request);

  // This rule only ever warns, so it is the stack that fails.
  project.must_fail(
      {"larger-stack",
       {{cool_launch, "const Small small{};" + cool_launch}, {cooling, "@cells(i) -= heat(i) * pick(small, i);"}}});
  CHECK(contains(bare_check().out, " closure-on-stack "));
}

TEST_CASE_FIXTURE(Scratch, "a bare check fails a pull request whose arguments pass HIP's limit") {
  const auto build = [](int count) {
    write_file("own.cpp", "#include <hip/hip_runtime.h>\nstruct Table { double values[" + std::to_string(count) +
                              "]; };\n__global__ void pick(Table table, double* out) { *out = table.values[1]; }\n");
    must(with_toolchain("hip-5.2", {"-w", "-g", "-O2", "-c", "own.cpp", "-o", "own.o"}));
  };
  write_file("kstat.toml", "inputs = \"own.o\"\n");
  build(100);
  REQUIRE(bare_check({"--accept"}).status == 0);
  build(600);
  const Result result = bare_check({"--format", "csv"});
  CHECK(result.status == 1);
  const Row row = rows_with(parse_csv(result.out), "fault", "argument-limit").at(0);
  CHECK(row.at("severity") + ' ' + row.at("line") == "error 3");
}

TEST_CASE("with a run, a bare check fails a launch that is refused and a step that does more, and passes new labels") {
  const Project project(true);
  const std::string drain_launch = "Kokkos::parallel_for(\"drain\", 8, drain);";
  for (const PullRequest& request :
       std::vector<PullRequest>{{"cannot-launch",
                                 {{"{2, 4}, {2, 4}", "{2, 4}, {32, 64}"},
                                  {"Kokkos::parallel_for(\"smooth\"", "@Kokkos::parallel_for(\"smooth\""}}},
                                {"step-gains", {{drain_launch, "@const Cells spare(\"spare\", 8);\n" + drain_launch}}},
                                {"step-gains",
                                 {{"    smooth(cells);", "    smooth(cells); smooth(cells);"},
                                  {"Kokkos::parallel_for(\"smooth\"", "@Kokkos::parallel_for(\"smooth\""}}}})
    project.must_fail(request);
  project.must_pass({"renamed labels", {{"\"react\"", "\"burn\""}, {"\"cells\"", "\"density\""}}});
  project.must_pass({"more steps", {{"step < 6", "step < 9"}}});
  CHECK(project.must_pass({"moved lines", {{"using Cells", "\n\n\nusing Cells"}}}));
}

TEST_CASE("a bare check passes harmless pull requests") {
  const Project project(false);
  const std::string react_launch =
      "  Kokkos::parallel_for(\"react\", 8, KOKKOS_LAMBDA(int i) { heat(i) = cells(i) * table.values[3]; });\n";
  CHECK(project.must_pass(
      {"moved lines, in a renamed file in another folder", {{"using Cells", "// More.\n\nusing Cells"}}},
      "other/place/vessel.cpp"));
  for (const PullRequest& request : std::vector<PullRequest>{
           {"a renamed function", {{"react(", "combust("}}},
           {"a renamed function and its variables", {{"react(", "combust("}, {"table", "rates"}}},
           {"a renamed class, and a new namespace",
            {{"Drain", "Outlet"}, {"// Its first", "inline namespace chemistry {\n//"}, {"void stir", "}\nvoid stir"}}},
           {"reordered kernels",
            {{react_launch, ""}, {"    " + cooling + "\n  });\n", "    " + cooling + "\n  });\n" + react_launch}}},
           {"a new kernel above the others",
            {{react_launch,
              "  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { double a[64]; for (int k = 0; k < 64; ++k) a[k] = "
              "heat(k); heat(i) = a[int(heat(i))]; });\n" +
                  react_launch}}},
           {"a new capture in a kernel that was slow to launch",
            {{"Table table)", "Table table, double gain = 2)"}, {"* table.values[3]", "* table.values[3] * gain"}}},
           {"a removed kernel", {{"Kokkos::parallel_for(\"drain\", 8, drain);", ""}}}})
    project.must_pass(request);
  project.must_pass({"an improvement",
                     {{"  Kokkos::parallel_for(\"react\"",
                       "  const double rate = table.values[3];\n  Kokkos::parallel_for(\"react\""},
                      {"* table.values[3]", "* rate"}}});
  CHECK(contains(bare_check().out, "To lock in what got better: kstat check --accept"));
}

}  // namespace
}  // namespace kstat::test
