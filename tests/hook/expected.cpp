#include "expected.hpp"

#include <doctest/doctest.h>

#include <set>

namespace kstat::test {

std::string program(const std::string& name) { return source_path("tests/hook/programs/" + name); }

Words strict_hook_flags() {
  return hook_flags() +
         Words{"-DKSTAT_DETAIL_SHOW_WARNINGS", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"};
}

Observed observe(const std::string& executable, std::size_t least_rows) {
  const Result result = must(kstat({"run", "-o", executable + ".db", "--", executable}));
  CHECK(must({executable}).out == result.out);
  Observed observed{result.out, exported({executable + ".db"})};
  std::size_t checked = 0;
  for (const std::string& line : lines_of(result.out)) {
    if (line.rfind("row|", 0) != 0) continue;
    const Row row = labelled(observed.rows, split(line, '|').at(1));
    std::string exported_line = "row";
    for (const char* column :
         {"label", "functor_size", "functor_align", "trivially_copyable", "trivially_destructible", "standard_layout",
          "is_empty", "is_lambda", "pattern", "policy", "work_tag", "hint", "launch_bounds", "launches"}) {
      exported_line += '|' + row.at(column);
    }
    CHECK(exported_line == line);
    ++checked;
  }
  CHECK(checked >= least_rows);
  return observed;
}

std::string result_of(const Observed& observed, const std::string& name) {
  const std::string start = "result|" + name + '|';
  for (const std::string& line : lines_of(observed.out)) {
    if (line.rfind(start, 0) == 0) return line.substr(start.size());
  }
  throw std::runtime_error("the program printed no " + start);
}

void check_twins(const std::vector<Row>& rows) {
  const std::vector<Row> twins = rows_with(rows, "label", "twin");
  REQUIRE(twins.size() == 2);
  CHECK(twins[0].at("site_id") != twins[1].at("site_id"));
  CHECK(std::set{twins[0].at("launches"), twins[1].at("launches")} == std::set<std::string>{"3", "5"});
}

void check_no_static_info(const Row& row) {
  CHECK(row.at("evidence") == "none");
  for (const char* column : {"site_id", "functor_type", "functor_size", "is_lambda", "closure_size", "mechanism"}) {
    CHECK(row.at(column).empty());
  }
}

}  // namespace kstat::test
