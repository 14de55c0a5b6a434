#include "lint/exception_file.hpp"

#include "lint/rules.hpp"
#include "read/csv/table.hpp"

namespace kstat::load {

std::vector<Exception> read_exceptions(const std::string& path) {
  std::vector<std::string_view> rules = lint_rule_names();
  rules.insert(rules.begin(), "*");
  using input::Holds;
  const input::TypedColumns columns{{
      {.name = "label", .required = true},
      {.name = "rule", .required = true, .words = rules},
      {.name = "member"},
      {.name = "note", .holds = Holds::rest},
  }};
  std::vector<Exception> exceptions;
  for (const input::Row& row : input::read_table(path, columns)) {
    if (row["label"].empty()) row["label"].fail("it is empty; * stands for every kernel");
    exceptions.push_back({row.place(), row["label"].pattern(), std::string(row["rule"].word(rules)),
                          row["member"].empty() ? "*" : row["member"].pattern()});
  }
  return exceptions;
}

}  // namespace kstat::load
