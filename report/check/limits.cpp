// What the options and a budget demand of kernels.
#include <fmt/format.h>

#include <algorithm>

#include "check/demands.hpp"
#include "model/gaps/kinds.hpp"
#include "model/rows/glob.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

// What a limit on all kernels means for this one. The user cannot change the code of Kokkos's own.
Allowance blanket_limits(const KernelRow& row, Allowance limits) {
  if (row.is_kokkos_own()) limits.registers = limits.stack_bytes = std::nullopt;
  return limits;
}

void demand_of_all(const Allowance& limits, std::string_view option, Demands& demands) {
  if (!limits.any()) return;
  bool has_applied = false;
  for (const KernelRow& row : demands.side().rows) {
    if (const Allowance own = blanket_limits(row, limits); goes_to_gpu(row) && own.any()) {
      demands.add({&row, own, option});
      has_applied = true;
    }
  }
  if (!has_applied)
    throw Error(fmt::format("{}: all its kernels are Kokkos's own, which {} leaves out", demands.side().name, option));
}

void note_unused_lines(const std::vector<BudgetLine>& budget, const std::vector<bool>& used, Gaps& gaps) {
  for (std::size_t i = 0; i < budget.size(); ++i) {
    // A last line for all other kernels is no mistake where there are no others.
    const bool is_for_the_rest = budget[i].pattern == "*" && i + 1 == budget.size();
    if (!used[i] && !is_for_the_rest)
      gaps.add(gap::unused_budget_line, budget[i].place + ": '" + budget[i].pattern + "'");
  }
}

void demand_budget(const std::vector<BudgetLine>& budget, Demands& demands) {
  std::vector<bool> used(budget.size());
  bool has_limited = false;
  for (const KernelRow& row : demands.side().rows) {
    if (!goes_to_gpu(row) && !row.lacks_hook()) continue;
    const std::vector<std::string> names = names_of(row);
    for (std::size_t i = 0; i < budget.size(); ++i) {
      const auto fits = [&](const std::string& name) { return glob_matches(budget[i].pattern, name); };
      if (std::none_of(names.begin(), names.end(), fits)) continue;
      if (row.site == nullptr && budget[i].pattern == "*") break;  // `*` does not cover a library's unhooked kernel.
      used[i] = true;
      const Allowance limits = budget[i].pattern == "*" ? blanket_limits(row, budget[i].limits) : budget[i].limits;
      if (limits.any()) {
        demands.add({&row, limits, budget[i].place});
        has_limited = true;
      } else {
        demands.exempt.insert(&row);
      }
      break;
    }
  }
  note_unused_lines(budget, used, demands.gaps());
  if (!has_limited) {
    throw Error(budget.front().place + ": no pattern with a limit, from here on, matches a kernel of " +
                demands.side().name + "; kstat report lists their names, which in a scan are not labels");
  }
}

}  // namespace

void demand_limits(const CheckLimits& limits, Demands& demands) {
  if (limits.max_registers || limits.max_stack) require_device_code(demands.side());
  if (!limits.budget.empty()) demand_budget(limits.budget, demands);
  demand_of_all({.closure_size = limits.max_closure_size}, "--max-closure-size", demands);
  demand_of_all({.registers = limits.max_registers}, "--max-registers", demands);
  demand_of_all({.stack_bytes = limits.max_stack}, "--max-stack", demands);
}

}  // namespace kstat
