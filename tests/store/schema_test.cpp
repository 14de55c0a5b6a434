#include <doctest/doctest.h>

#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "profile/ids.hpp"
#include "random_profile.hpp"
#include "support/text.hpp"

namespace kstat::test {
namespace {

Words fact_columns() {
  return split(
      "program,kernel_id,site_id,label,pattern,policy,exec_space,work_tag,hint,launch_bounds,functor_type,functor_size,"
      "functor_align,trivially_copyable,trivially_destructible,standard_layout,is_empty,is_lambda,launches,total_ns,"
      "fenced,symbol,arch,registers,stack_bytes,shared_bytes,spills,occupancy,closure_on_stack",
      ',');
}

// Cells are compared in hex, since they may hold any separator. CSV replaces bytes that are not UTF-8.
std::multiset<Words> view_rows(const std::string& path) {
  std::string columns;
  for (const std::string& name : fact_columns()) columns += (columns.empty() ? "hex(" : ", hex(") + name + ')';
  std::multiset<Words> rows;
  for (const std::string& line : lines_of(sql(path, "SELECT " + columns + " FROM kernels"))) {
    Words cells;
    for (const std::string& digits : split(line, '|')) {
      std::string bytes;
      for (std::size_t i = 0; i < digits.size(); i += 2)
        bytes += static_cast<char>(std::stoi(digits.substr(i, 2), {}, 16));
      cells.push_back(hex(valid_utf8(bytes)));
    }
    rows.insert(cells);
  }
  return rows;
}

std::multiset<Words> csv_rows(const std::string& path) {
  std::multiset<Words> rows;
  for (const Row& row : exported({path, "--raw"})) {
    Words cells;
    for (const std::string& name : fact_columns()) {
      const std::string& cell = row.at(name);
      cells.push_back(hex(cell == "true" ? "1" : cell == "false" ? "0" : cell));
    }
    rows.insert(cells);
  }
  return rows;
}

TEST_CASE("the view kernels has the CSV's fact columns, and no others") {
  const Scratch scratch;
  Sample().save("app.db");
  CHECK(lines_of(sql("app.db", "SELECT name FROM pragma_table_info('kernels')")) == fact_columns());
}

TEST_CASE("the view kernels has the CSV's rows, for any mix of runs and scans") {
  const Scratch scratch;
  std::mt19937 random(5);
  std::size_t rows = 0;
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    save(random_profile(random), "app.db");
    const std::multiset<Words> view = view_rows("app.db");
    REQUIRE(view == csv_rows("app.db"));
    rows += view.size();
  }
  CHECK(rows > 500);
}

}  // namespace
}  // namespace kstat::test
