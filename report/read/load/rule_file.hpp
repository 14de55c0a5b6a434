// What --rules takes: the name of a backend or a rule set, or a file of thresholds. docs/study.md has the format.
#pragma once

#include "classify/thresholds.hpp"

namespace kstat::load {

inline constexpr const char* rules_help =
    "The launch rules: cuda, hip, sycl, a name such as kokkos-5.2-cuda, or a rule file";

// False for the name of one of kstat's rule sets, even if a file has that name: the user then writes ./NAME.
bool is_rule_file(const std::string& value);

// One or more, in the file's order.
std::vector<Thresholds> read_rule_file(const std::string& path);

// For a command that applies one rule set. `value` may be empty.
RulesChoice load_rules(const std::string& value);

}  // namespace kstat::load
