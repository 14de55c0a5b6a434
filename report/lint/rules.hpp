// Lint's rules. docs/lint.md lists each.
#pragma once

#include "lint/suspects.hpp"

namespace kstat {

template <class Subject>
struct LintRule {
  std::string_view name;
  bool (*test)(const Subject&);
  bool (*is_certain)(const Subject&) = nullptr;  // Only then is its finding an error.
  std::string (*message)(const Subject&);
  std::string_view remedy;
};

const std::vector<LintRule<Suspect>>& member_rules();

// For kernels that have a site.
const std::vector<LintRule<KernelRow>>& kernel_rules();

// Those of both, in the order in which findings are listed.
std::vector<std::string_view> lint_rule_names();

}  // namespace kstat
