// Kernels behind loop helpers, as each real compiler names them.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/printing.hpp"
#include "harness/toolchain.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

// The line of each `Block::of_…` in the source, which is also its lambda's.
std::map<std::string, std::string> lines_of_lambdas(const std::string& source) {
  std::map<std::string, std::string> found;
  const Words lines = lines_of(read_file(source));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t start = lines[i].find("void of_");
    if (start != std::string::npos)
      found[lines[i].substr(start + 5, lines[i].find('(') - start - 5)] = std::to_string(i + 1);
  }
  return found;
}

std::vector<Row> rows_naming(const std::vector<Row>& rows, const std::string& part) {
  std::vector<Row> found;
  for (const Row& row : rows) {
    if (contains(row.at("name"), part)) found.push_back(row);
  }
  return found;
}

void check_helpers(const std::string& toolchain) {
  const Scratch scratch;
  const bool is_hip = contains(toolchain, "hip");
  const std::string source = source_path("tests/gpu/programs/helpers.cpp");
  const Words debug = is_hip ? Words{"-w", "-g", "-O2", "-fstandalone-debug"} : Words{"-w", "-g"};
  must(with_toolchain(toolchain, hook_flags() + debug + Words{"-c", source, "-o", "gpu.o"}));
  const auto lambdas = lines_of_lambdas(source);
  REQUIRE(lambdas.size() == 9);

  const std::vector<Row> rows = rows_with(exported({"gpu.o"}), "origin", "application");
  CHECK(rows.size() == lambdas.size() + 3);
  std::set<std::string> names;
  for (const Row& row : rows) {
    INFO(row.at("name"));
    CHECK(names.insert(row.at("name")).second);
    CHECK_FALSE(row.at("functor_size").empty());  // From its record.
    CHECK_FALSE(row.at("registers").empty());     // From its device code.
  }
  CHECK(rows_naming(rows, "smallest::lambda").size() == 1);
  must(kstat({"check", "gpu.o", "--baseline", "gpu.o", "--strict", "--resources"}));

  const std::vector<Row> findings = rows_with(
      parse_csv(run(kstat_with_disassemblers({"lint", "--format", "csv", "gpu.o"})).out), "rule", "captures-this");
  for (const auto& lambda : lambdas) {
    const std::string function = "Block::" + lambda.first + "::";
    const std::string line = lambda.second;
    INFO(function);
    const std::vector<Row> own = rows_naming(rows, lambda.first + "::");
    REQUIRE(own.size() == 1);
    CHECK(contains(own[0].at("name"), "lambda@helpers.cpp:" + line + " via "));
    CHECK_FALSE(contains(own[0].at("name"), "const "));
    const std::vector<Row> on_line = rows_with(findings, "line", line);
    REQUIRE(on_line.size() == 1);
    CHECK(on_line[0].at("severity") == "error");
  }

  // Only nvcc's records name the enumerators.
  const std::vector<Row> loops = rows_naming(rows, "InnerHost");
  REQUIRE(loops.size() == 2);
  for (const Row& row : loops) CHECK_MESSAGE(row.at("name").size() <= 64, row.at("name"));
  if (!is_hip) CHECK(rows_naming(loops, "<cell").size() + rows_naming(loops, "<face").size() == 2);

  // A budget names a lambda by its whole function, however short the table's name is.
  write_file("budget.csv",
             "label,max_functor_size\nframework::refinement::loops::InnerHostProlongationRestrictionLoop,1\n"
             "Block::of_constant,1\n");
  CHECK(
      rows_with(json_rows({"check", "gpu.o", "--budget", "budget.csv"}, "findings"), "fault", "functor-size").size() ==
      3);
}

TEST_CASE("with nvcc, a kernel behind any loop helper is one row, on its lambda's line") { check_helpers("cuda-4.5"); }
TEST_CASE("with nvcc and Kokkos 3.4, a kernel behind any loop helper is one row") { check_helpers("cuda-3.4"); }
TEST_CASE("with hipcc, a kernel behind any loop helper is one row, on its lambda's line") { check_helpers("hip-4.5"); }

}  // namespace
}  // namespace kstat::test
