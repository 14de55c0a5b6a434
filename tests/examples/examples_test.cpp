#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

std::string example(const std::string& name) { return build_path("examples/bin/" + name); }

TEST_CASE("the simulation passes its physics checks, and its flux kernel crosses a threshold") {
  const Scratch scratch;
  const std::string out = must(kstat({"run", "-o", "app.db", "--", example("simulation")})).out;
  CHECK(out == must({example("simulation")}).out);
  const Words lines = lines_of(out);
  CHECK(lines.back() == "All checks passed");

  const std::vector<Row> rows = exported({"app.db"});
  CHECK(rows_with(rows, "evidence", "estimate").size() >= 12);
  REQUIRE(rows_with(rows, "mechanism", "constant").size() == 1);
  const Row flux = rows_with(rows, "mechanism", "constant").at(0);
  CHECK(flux.at("label") == "hydro::flux");
  // The last line of the program's table begins with its count of steps.
  const int steps = std::stoi(lines.at(lines.size() - 2));
  CHECK(labelled(rows, "particles::move").at("launches") == std::to_string(steps));
  const std::vector<Row> regions =
      parse_csv(must(kstat({"report", "app.db", "--by", "region", "--format", "csv"})).out);
  CHECK(rows_with(regions, "region", "step").at(0).at("entries") == std::to_string(steps));
}

TEST_CASE("Kokkos Kernels has size information where the solver compiles it, and none where it is precompiled") {
  const Scratch scratch;
  must(kstat({"run", "-o", "app.db", "--", example("sparse_solver")}));
  std::vector<Row> dots = exported({"app.db"});
  const auto is_other = [](const Row& row) { return !contains(row.at("label"), "KokkosBlas::dot"); };
  dots.erase(std::remove_if(dots.begin(), dots.end(), is_other), dots.end());
  REQUIRE(dots.size() == 2);
  CHECK(contains(rows_with(dots, "evidence", "estimate").at(0).at("functor_type"), "float"));
  CHECK(rows_with(dots, "evidence", "none").at(0).at("functor_size").empty());
}

TEST_CASE("the sweep writes a cost file, and a host's times are not passed off as a GPU's") {
  const Scratch scratch;
  must({example("launch_sweep"), "costs.csv"});
  const Words lines = lines_of(read_file("costs.csv"));
  REQUIRE(lines.size() > 10);
  CHECK(lines.back().rfind("host,,131072,", 0) == 0);

  Sample().launch("large", host_site(1000), 5).save("app.db");
  const std::string text = must(kstat({"report", "app.db", "--costs", "costs.csv"})).out;
  CHECK(contains(text, "No cost for 1 kernel: the cost file was measured on another backend (host)."));
  CHECK_FALSE(contains(text, "COST"));

  const Result result = run({example("launch_sweep"), "absent/costs.csv"});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "absent/costs.csv: No such file"));
}

}  // namespace
}  // namespace kstat::test
