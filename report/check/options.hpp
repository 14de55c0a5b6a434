// The options of `kstat check`, and what they ask for.
#pragma once

#include "check/check.hpp"
#include "frontend/presentation.hpp"

namespace kstat {

struct CheckOptions {
  Inputs inputs;
  // Each is a list so that an empty value, as from a variable that is not set, is told from no option.
  std::vector<std::string> max_closure_size;
  std::vector<std::string> max_registers;
  std::vector<std::string> max_stack;
  std::vector<std::string> max_code_growth;
  std::vector<std::string> baseline;
  std::vector<std::string> budget;
  std::vector<std::string> only;
  std::vector<std::string> steps;
  bool accept = false;
  bool resources = false;
  bool allow_new = false;
  bool strict = false;
  Presentation how;

  std::vector<Option> options();
};

// Without its baseline. Throws an Error that names the option.
Criteria criteria_of(const CheckOptions& options);

// Those of --baseline, or else the project's lock. Limits alone need none, unless the project has settings.
std::vector<std::string> baseline_paths(const CheckOptions& options, const CheckLimits& limits);

}  // namespace kstat
