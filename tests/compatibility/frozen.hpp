// The folders here hold what users had with each release. Files are added beside them, and none is changed.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"

namespace kstat::test {

inline std::string kept(const std::string& name, int format = 1) {
  return source_path("tests/compatibility/format-" + std::to_string(format) + '/' + name);
}

// Later releases may add columns.
inline void check_holds(const std::vector<Row>& rows, const std::vector<Row>& old_rows) {
  REQUIRE(rows.size() == old_rows.size());
  REQUIRE_FALSE(rows.empty());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(std::includes(rows[i].begin(), rows[i].end(), old_rows[i].begin(), old_rows[i].end()));
  }
}

}  // namespace kstat::test
