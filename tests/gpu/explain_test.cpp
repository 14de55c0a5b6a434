#include <doctest/doctest.h>

#include "support/csv.hpp"
#include "support/files.hpp"
#include "support/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch,
                  "a GPU build's lambda is explained from its object, and the advice gives the compiler's size") {
  for (const char* toolchain : {"cuda-4.5", "hip-4.5"}) {
    CAPTURE(toolchain);
    const auto scan = [&](const std::string& change) {
      must(with_toolchain(
          toolchain, hook_flags() + Words{"-g", "-D" + change, "-c", source_path("tests/advice/programs/remedies.cpp"),
                                          "-o", "app.o"}));
      const std::string rows =
          must(kstat({"scan", "app.o", "-o", change + ".db", "--filter", "with_table", "--format", "csv"})).out;
      return parse_csv(rows).at(0);
    };
    const Words explain{"explain", "BEFORE.db", scan("BEFORE").at("kernel_id")};
    const std::string text = must(kstat(explain)).out;
    INFO(text);
    CHECK(contains(text, "double[80]"));
    CHECK(contains(text, "remedies.cpp:"));
    const Row advice = rows_with(json_rows(explain, "advice"), "remedy", "view").at(0);
    CHECK(advice.at("evidence") == "exact");
    CHECK(scan("AFTER").at("closure_size") == advice.at("closure_size"));
  }
}

}  // namespace
}  // namespace kstat::test
