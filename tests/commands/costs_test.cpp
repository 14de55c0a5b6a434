#include <doctest/doctest.h>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {
namespace {

// Made-up times, in round numbers.
const std::string costs =
    "backend,mechanism,closure_size,launch_ns\n"
    "cuda,argument,40,3000\n"
    "cuda,argument,440,3400\n"
    "cuda,constant,512,9000\n"
    "cuda,constant,2512,11000\n"
    "hip,constant,512,50000\n";

void save_costly_app() {
  Sample()
      .launch("small", host_site(208, "Small"), 1000)
      .launch("large", host_site(1480, "Large"), 100)
      .launch("beyond", host_site(8000, "Beyond"), 10)
      .launch("unhooked", std::nullopt, 1)
      .save("app.db");
}

TEST_CASE("a cost is the launches times what a launch takes beyond the smallest argument") {
  const Scratch scratch;
  save_costly_app();
  write_file("costs.csv", costs);
  const std::vector<Row> rows = exported({"app.db", "--costs", "costs.csv"});
  CHECK(labelled(rows, "small").at("launch_ns") == "3200");
  CHECK(labelled(rows, "small").at("cost_ns") == "200000");
  CHECK(labelled(rows, "large").at("launch_ns") == "10000");
  CHECK(labelled(rows, "large").at("cost_ns") == "700000");
  CHECK(labelled(rows, "beyond").at("cost_ns").empty());
  CHECK(labelled(rows, "unhooked").at("cost_ns").empty());

  const std::string text = must(kstat({"report", "app.db", "--costs", "costs.csv", "--sort", "cost"})).out;
  CHECK(contains(text, "COST"));
  CHECK(text.find("700 µs  large") < text.find("200 µs  small"));
  CHECK(contains(text, "Estimated cost: 900 µs"));
  CHECK(contains(text, "No cost for 1 kernel: borderline, or with a size"));
}

TEST_CASE("without a cost file no time is claimed") {
  const Scratch scratch;
  save_costly_app();
  for (const Row& row : exported({"app.db"})) CHECK((row.at("launch_ns") + row.at("cost_ns")).empty());
  CHECK_FALSE(contains(must(kstat({"report", "app.db"})).out, "COST"));
}

TEST_CASE("a time with no mechanism belongs to the one that its size takes") {
  const Scratch scratch;
  save_costly_app();
  write_file("costs.csv", "backend,closure_size,launch_ns\nsycl,8,1000\nsycl,1608,2600\nsycl,8000,9000\n");
  const std::vector<Row> rows = exported({"app.db", "--costs", "costs.csv", "--rules", "sycl"});
  CHECK(labelled(rows, "small").at("launch_ns") == "1200");
  CHECK(labelled(rows, "beyond").at("launch_ns") == "9000");
}

TEST_CASE("a cost file reads the same as a spreadsheet saves it") {
  const Scratch scratch;
  save_costly_app();
  write_file("costs.csv", costs);
  write_file("saved.csv",
             "\xef\xbb\xbf"
             "Backend;Mechanism;Closure size;Launch ns\r\n\r\nCUDA;Argument;40;3000,0\r\nCUDA;Argument;440;3400\r\n"
             "CUDA;Constant;512;9000\r\nCUDA;Constant;2512;11000\r\n");
  CHECK(exported({"app.db", "--costs", "saved.csv"}) == exported({"app.db", "--costs", "costs.csv"}));
}

TEST_CASE("a bad cost file is named with its line and the cause") {
  const Scratch scratch;
  save_costly_app();
  const std::string header = "backend,mechanism,closure_size,launch_ns\n";
  for (const auto& [content, message] : std::map<std::string, std::string>{
           {header + "cuda,shared,40,3000\n", "costs.csv:2: mechanism"},
           {header + "cuda,argument,40,1\ncuda,argument,48,-3\n", "costs.csv:3: launch_ns"},
           {header + "cuda,argument,40,nan\n", "costs.csv:2: launch_ns"},
           {header, "costs.csv: has no launch times"},
           {"backend,closure_size\n", "launch_ns"}}) {
    write_file("costs.csv", content);
    const Result result = run(kstat({"report", "app.db", "--costs", "costs.csv"}));
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, message), result.err);
  }
}

}  // namespace
}  // namespace kstat::test
