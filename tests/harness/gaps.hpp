// Checks of what `kstat check` and `kstat lint` say that they could not check. They go by a gap's name, not its words.
#pragma once

#include <doctest/doctest.h>

#include "harness/csv.hpp"

namespace kstat::test {

// The command that compares the region `step` of two runs, which need no debug info.
inline Words check_step(const std::string& input, const std::string& baseline) {
  return {"check", input, "--baseline", baseline, "--steps", "step", "--only", "mechanism"};
}

// The rows of a command's CSV or JSON that have this name. Lint calls the column `rule`.
inline std::vector<Row> rows_named(const std::vector<Row>& rows, const Words& command, const std::string& name) {
  return rows_with(rows, command.front() == "lint" ? "rule" : "fault", name);
}

// The severity with which the JSON lists a gap, or nothing if it does not.
inline std::string severity_of_gap(const Words& command, const std::string& name) {
  std::string severity;
  for (const Row& row : rows_named(json_rows(command, "unchecked"), command, name)) severity += row.at("severity");
  return severity;
}

// The severity with which the CSV names a fault, or nothing if it does not.
inline std::string severity_in_csv(const Words& command, const std::string& name, const Words& variables = {}) {
  const Result result = run(kstat(command + Words{"--format", "csv"}), variables);
  std::string severity;
  for (const Row& row : rows_named(parse_csv(result.out), command, name)) severity += row.at("severity");
  return severity;
}

// The command lists the gap as a warning and passes. With --strict it fails, and its CSV names the gap.
inline void check_strict_gap(const Words& command, const std::string& name) {
  INFO(name, " in ", command);
  CHECK(severity_of_gap(command, name) == "warning");
  CHECK(run(kstat(command)).status == 0);
  CHECK(run(kstat(command + Words{"--strict"})).status == 1);
  CHECK(severity_in_csv(command + Words{"--strict"}, name) == "warning");
}

// The command lists the gap as a note, and passes even with --strict.
inline void check_noted_gap(const Words& command, const std::string& name) {
  INFO(name, " in ", command);
  CHECK(severity_of_gap(command, name) == "note");
  CHECK(run(kstat(command + Words{"--strict"})).status == 0);
  CHECK(severity_in_csv(command + Words{"--strict"}, name) == "");
}

// The command does not list the gap, and passes with --strict.
inline void check_no_gap(const Words& command, const std::string& name) {
  INFO(name, " in ", command);
  CHECK(severity_of_gap(command, name) == "");
  CHECK(run(kstat(command + Words{"--strict"})).status == 0);
}

}  // namespace kstat::test
