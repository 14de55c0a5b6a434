#include "check/budget_file.hpp"

#include <algorithm>

#include "read/csv/table.hpp"
#include "support/error.hpp"

namespace kstat::load {

std::vector<BudgetLine> read_budget(const std::string& path) {
  using input::Holds;
  const auto mechanisms = {Mechanism::argument, Mechanism::constant, Mechanism::global};
  const input::TypedColumns columns{{
      {.name = "label", .required = true},
      {.name = "max_closure_size", .holds = Holds::number},
      {.name = "max_functor_size", .holds = Holds::number},
      {.name = "max_mechanism", .words = input::words_of(mechanisms)},
      {.name = "max_registers", .holds = Holds::number},
      {.name = "max_stack", .holds = Holds::number},
      {.name = "note"},
  }};
  const auto bytes = [](const input::Cell& cell) { return cell.empty() ? std::nullopt : std::optional(cell.bytes()); };
  std::vector<BudgetLine> budget;
  for (const input::Row& row : input::read_table(path, columns)) {
    if (row["label"].empty()) row["label"].fail("it is empty; * stands for every kernel");
    Allowance limits;
    limits.closure_size = bytes(row["max_closure_size"]);
    limits.functor_size = bytes(row["max_functor_size"]);
    if (const input::Cell cell = row["max_mechanism"]; !cell.empty()) {
      limits.mechanism = cell.one_of(mechanisms);
    }
    if (const input::Cell cell = row["max_registers"]; !cell.empty()) limits.registers = cell.whole();
    limits.stack_bytes = bytes(row["max_stack"]);
    budget.push_back({row.place(), row["label"].pattern(), limits});
  }
  if (std::none_of(budget.begin(), budget.end(), [](const BudgetLine& line) { return line.limits.any(); })) {
    throw Error(path + ": no line has a max_closure_size, max_functor_size, max_mechanism, max_registers or max_stack");
  }
  return budget;
}

}  // namespace kstat::load
