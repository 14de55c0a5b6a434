#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

TEST_CASE_FIXTURE(Scratch,
                  "a GPU build's lambda is explained from its object, and the advice gives the compiler's size") {
  const std::string source = source_path("tests/advice/programs/remedies.cpp");
  const int line = std::stoi(must({"sed", "-n", "/= table/=", source}).out);
  for (const std::string toolchain : {"cuda-4.5", "hip-4.5"}) {
    CAPTURE(toolchain);
    // nvcc names a lambda by its function, and moves it to the first line of its statement.
    const bool is_nvcc = toolchain == "cuda-4.5";
    const std::string place = "remedies.cpp:" + std::to_string(is_nvcc ? line - 1 : line);
    const auto scan = [&](const std::string& change) {
      must(with_toolchain(toolchain, hook_flags() + Words{"-g", "-D" + change, "-c", source, "-o", "app.o"}));
      const Words filter{"--filter", is_nvcc ? "with_table" : place, "--format", "csv"};
      return parse_csv(must(kstat(Words{"scan", "app.o", "-o", change + ".db"} + filter)).out).at(0);
    };
    const Words explain{"explain", "BEFORE.db", scan("BEFORE").at("kernel_id")};
    const std::string text = must(kstat(explain)).out;
    INFO(text);
    CHECK(contains(text, "Move table ("));
    CHECK(contains(text, place + '\n'));
    CHECK(rows_with(json_rows(explain, "members"), "name", "out").size() == 1);
    const Row advice = rows_with(json_rows(explain, "advice"), "remedy", "view").at(0);
    CHECK(advice.at("evidence") == "exact");
    // advice_test.cpp has nvcc compile what was advised.
    if (!is_nvcc || is_whole()) CHECK(scan("AFTER").at("closure_size") == advice.at("closure_size"));
  }
}

}  // namespace
}  // namespace kstat::test
