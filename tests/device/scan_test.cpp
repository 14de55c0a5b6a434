#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "samples.hpp"
#include "samples/arguments.hpp"

namespace kstat::test {
namespace {

Row kernel_with(const std::vector<Row>& rows, const std::string& type) {
  std::vector<Row> found;
  for (const Row& row : rows) {
    if (contains(row.at("functor_type"), type)) found.push_back(row);
  }
  REQUIRE_MESSAGE(found.size() == 1, type);
  return found.front();
}

void check_argument(const Row& row, std::size_t functor_size) {
  CHECK(row.at("mechanism") == "argument");
  CHECK(row.at("closure_size") == std::to_string(functor_size + sizeof(Range)));
}

void check_scan(const std::string& object, const std::string& space) {
  const std::vector<Row> rows = parse_csv(must(kstat({"scan", sample_path(object), "--format", "csv"})).out);
  CHECK(rows.size() == 4);
  check_argument(kernel_with(rows, "Store<Small>"), sizeof(Small));
  check_argument(kernel_with(rows, "fill"), sizeof(Large));
  CHECK(kernel_with(rows, "Store<Large>").at("mechanism") == "constant");
  CHECK(kernel_with(rows, "Store<Large>").at("closure_size") == std::to_string(sizeof(Large) + sizeof(Range)));
  // No host code copies this one.
  const Row huge = kernel_with(rows, "Store<Huge>");
  CHECK(huge.at("mechanism") + huge.at("closure_size") == "global");
  CHECK(std::stoul(huge.at("closure_min")) == sizeof(Huge) + sizeof(Range::begin));
  CHECK(std::stoul(huge.at("closure_max")) >= sizeof(Huge) + sizeof(Range));
  for (const Row& row : rows) {
    CHECK(row.at("exec_space") == space);
    CHECK(row.at("pattern") == "for");
    CHECK(row.at("policy") == "range");
  }
}

TEST_CASE("scan lists the functors and the lambda of an object from nvcc") { check_scan("cuda.o", "Cuda"); }
TEST_CASE("scan lists the functors and the lambda of an object from hipcc") { check_scan("hip.o", "HIP"); }

}  // namespace
}  // namespace kstat::test
