#include "check/options.hpp"

#include <algorithm>

#include "check/budget_file.hpp"
#include "classify/type_text.hpp"
#include "frontend/project.hpp"
#include "lint/options.hpp"
#include "read/csv/cell.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

std::optional<input::Cell> single_value(const char* option, const std::vector<std::string>& values) {
  if (values.size() > 1) throw Error(option + std::string(" may be given once"));
  return values.empty() ? std::nullopt : std::optional(input::Cell(option, values.front()));
}

CheckLimits limits_of(const CheckOptions& options) {
  CheckLimits limits;
  if (const auto cell = single_value("--max-closure-size", options.max_closure_size))
    limits.max_closure_size = cell->bytes();
  if (const auto cell = single_value("--max-registers", options.max_registers)) limits.max_registers = cell->whole();
  if (const auto cell = single_value("--max-stack", options.max_stack)) limits.max_stack = cell->bytes();
  if (const auto cell = single_value("--budget", options.budget)) limits.budget = load::read_budget(cell->text());
  return limits;
}

std::set<CheckKind> kinds_of(const CheckOptions& options) {
  if (options.only.empty()) return all_check_kinds;
  std::set<CheckKind> kinds;
  for (const std::string& list : options.only) {
    const std::vector<std::string> names = list_of(list, ',');
    for (const std::string& name : names.empty() ? std::vector{list} : names)
      kinds.insert(input::Cell("--only", name).one_of(all_check_kinds));
  }
  if (options.resources) kinds.insert(CheckKind::resources);
  if (!options.steps.empty()) kinds.insert(CheckKind::steps);
  return kinds;
}

}  // namespace

std::vector<Option> CheckOptions::options() {
  return inputs.options(
      {{"--baseline", "OLD", "Fail on what is worse than in this lock, database or binary; by default kstat.lock",
        &baseline},
       {"--accept", "", "Write the baseline from the inputs, as a lock", &accept},
       {"--only", "KINDS", "Compare just some of mechanism,resources,code,lint,steps", &only},
       {"--resources", "", "It is an error if registers and stack cannot be compared", &resources},
       {"--steps", "REGION", "This region is the time step, and it is an error if that cannot be compared", &steps},
       {"--allow-new", "", "Let kernels that are not in the baseline take any mechanism", &allow_new},
       {"--max-code-growth", "PERCENT", "Fail if a kernel's code has grown by more than this since the baseline",
        &max_code_growth},
       {"--max-closure-size", "N", "Fail if a closure has more bytes than this", &max_closure_size},
       {"--max-registers", "N", "Fail if a kernel has more registers than this", &max_registers},
       {"--max-stack", "BYTES", "Fail if a kernel has a larger stack than this", &max_stack},
       {"--budget", "FILE", "Fail if a kernel is past its limits in this CSV file", &budget},
       {"--strict", "", "Also fail if something could not be checked", &strict},
       how.all_gaps_option(),
       inputs.all_kernels_option(),
       inputs.target_option(),
       inputs.arch_option(),
       how.top_option(),
       how.format_option({"table", "markdown", "csv", "json", "sarif", "github"}),
       how.rules_option(),
       how.exceptions_option(),
       how.unified_memory_option(),
       how.output_option(),
       how.raw_option()});
}

Criteria criteria_of(const CheckOptions& options) {
  Criteria criteria;
  criteria.limits = limits_of(options);
  criteria.lint = lint_options(options.how);
  criteria.strict = options.strict;
  Comparing& comparing = criteria.comparing;
  comparing.kinds = kinds_of(options);
  comparing.needs_resources = options.resources;
  comparing.regions = options.steps;
  comparing.allow_new = options.allow_new;
  if (const auto cell = single_value("--max-code-growth", options.max_code_growth)) {
    std::string_view number = cell->text();
    take_suffix(number, "%");
    comparing.max_code_growth = input::Cell("--max-code-growth", std::string(trimmed(number))).decimal();
  }
  return criteria;
}

std::vector<std::string> baseline_paths(const CheckOptions& options, const CheckLimits& limits) {
  if (!options.baseline.empty()) return options.baseline;
  const std::array<std::pair<const char*, bool>, 5> comparing{
      {{"--only", !options.only.empty()},
       {"--resources", options.resources},
       {"--steps", !options.steps.empty()},
       {"--allow-new", options.allow_new},
       {"--max-code-growth", !options.max_code_growth.empty()}}};
  const auto* const given =
      std::find_if(comparing.begin(), comparing.end(), [](const auto& one) { return one.second; });
  if (limits.any() && given == comparing.end() && !options.accept && !nearest_file(settings_name)) return {};
  if (const std::optional<std::filesystem::path> lock = nearest_file(lock_name)) return {*lock};
  if (options.accept) return {nearest_file(settings_name).value_or(lock_name).replace_filename(lock_name)};
  if (given != comparing.end())
    throw Error(given->first + std::string(" needs --baseline, or a kstat.lock from kstat check --accept"));
  return {};
}

}  // namespace kstat
