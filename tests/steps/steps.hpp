#pragma once

#include <filesystem>

#include "driving/drive.hpp"
#include "harness/csv.hpp"
#include "harness/gaps.hpp"

namespace kstat::test {

// Runs the driver's events between `init` and `finalize`.
inline void record_as(const std::string& database, const std::string& events, const std::string& init = "init") {
  must(driver(init + ';' + events + "; finalize"), with_library(database));
}

inline std::string steps_text(const Words& options = {}) {
  return must(kstat(Words{"steps", "app.db", "--all-gaps"} + options)).out;
}

inline Result gate(const Words& options = {}) {
  return run(kstat(check_step("new.db", "old.db") + Words{"--all-gaps"} + options));
}

// As "launch a: 2\n", from the CSV.
inline std::string per_step(const Words& options = {}, const std::string& column = "per_step") {
  std::string text;
  for (const Row& row : parse_csv(steps_text(options + Words{"--format", "csv"})))
    text += row.at("kind") + ' ' + row.at("name") + ": " + row.at(column) + '\n';
  return text;
}

// As "idle-fence wait\n".
inline std::string findings(const Words& options = {}) {
  std::string text;
  for (const Row& row : json_rows(Words{"steps", "app.db"} + options, "findings"))
    text += row.at("rule") + ' ' + row.at("name") + '\n';
  return text;
}

}  // namespace kstat::test
