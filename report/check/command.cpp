
#include <algorithm>
#include <array>

#include <memory>

#include "check/budget_file.hpp"
#include "check/columns.hpp"
#include "check/sentences.hpp"
#include "diff/sentences.hpp"
#include "frontend/annotating.hpp"
#include "lint/options.hpp"
#include "lint/sentences.hpp"
#include "read/csv/cell.hpp"
#include "read/load/rule_file.hpp"
#include "steps/required.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

struct CheckOptions {
  Inputs inputs;
  // Each is a list so that an empty value, as from a variable that is not set, is told from no option.
  std::vector<std::string> max_closure_size;
  std::vector<std::string> max_registers;
  std::vector<std::string> max_stack;
  std::vector<std::string> baseline;
  std::vector<std::string> budget;
  std::vector<std::string> steps;
  bool resources = false;
  bool allow_new = false;
  bool strict = false;
  Presentation how;
};

constexpr const char* nothing_to_check =
    "nothing to check: give --max-closure-size, --max-registers, --max-stack, --baseline or --budget";

Criteria criteria_of(const CheckOptions& options) {
  const std::array limits{options.max_closure_size.size(), options.max_registers.size(), options.max_stack.size(),
                          options.budget.size()};
  const std::size_t most = *std::max_element(limits.begin(), limits.end());
  if (options.allow_new && options.baseline.empty()) throw Error("--allow-new needs --baseline");
  if (options.resources && options.baseline.empty()) throw Error("--resources needs --baseline");
  if (!options.steps.empty() && options.baseline.empty()) throw Error("--steps needs --baseline");
  if (most > 1) throw Error("--max-closure-size, --max-registers, --max-stack and --budget may each be given once");
  Criteria criteria;
  criteria.allow_new = options.allow_new;
  criteria.strict = options.strict;
  for (const std::string& text : options.max_closure_size) {
    criteria.max_closure_size = input::Cell("--max-closure-size", text).bytes();
  }
  for (const std::string& text : options.max_registers)
    criteria.max_registers = input::Cell("--max-registers", text).whole();
  for (const std::string& text : options.max_stack) criteria.max_stack = input::Cell("--max-stack", text).bytes();
  criteria.keeps_resources = options.resources;
  for (const std::string& path : options.budget) criteria.budget = load::read_budget(path);
  return criteria;
}

// The libraries that were read just now because a binary among the inputs loads them. They may have been rebuilt since.
std::set<std::string> libraries_followed(const std::vector<std::string>& inputs, const Profile& profile) {
  std::set<std::string> paths;
  const auto is_saved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored)
               ? !load::databases_in(path).empty() && !load::hides_databases(path)
               : looks_like_profile(path);
  };
  if (std::all_of(inputs.begin(), inputs.end(), is_saved)) return paths;
  for (const auto& [id, run] : profile.runs) {
    if (run.notes.count(note::followed) != 0) paths.insert(run.executable.path);
  }
  return paths;
}

std::unique_ptr<StepChange> gated_step(const Side& before, const Side& after, const std::string& region) {
  std::unique_ptr<StepChange> change = required_change(before, after, region);
  for (const auto& [side, step] : {std::pair(&before, &change->before), std::pair(&after, &change->after)}) {
    if (step->steps.most == 1 && !step->has_set_up)
      throw Error(side->name + ": the region '" + region +
                  "' was entered once, and --steps needs a step after the first");
  }
  return change;
}

void write_result(const CheckResult& result, const Page& page, const Presentation& how) {
  Destination destination(how.output);
  if (annotates(how)) {
    std::vector<Finding> findings(result.gains.begin(), result.gains.end());
    findings.insert(findings.end(), result.findings.begin(), result.findings.end());
    write_annotations(destination, how, page, findings, as_findings(result.gaps, result.strict));
  } else {
    auto gaps = as_findings<CheckFinding>(result.gaps, result.strict);
    std::vector<CheckFinding> listed = result.findings;
    listed.insert(listed.end(), result.gains.begin(), result.gains.end());
    for (CheckFinding& gap : gaps) {
      if (gap.rule.rfind("step-", 0) == 0) gap.demand.criterion = "--steps";
      if (gap.fails) listed.push_back(gap);
    }
    write_page(destination, how, page,
               {{"findings", render::RowTable(check_columns(), listed, how.rows_shown())},
                {"unchecked", render::RowTable(check_columns(), gaps)}});
  }
  destination.close();
}

int run_check(const CheckOptions& options) {
  const Presentation& how = options.how;
  Criteria criteria = criteria_of(options);
  const RulesChoice rules = load::load_rules(how.rules);
  Inputs inputs = options.inputs;
  inputs.needs_runs = !options.steps.empty();
  const auto build = inputs.build(rules, ExtraFacts::from_binaries);

  std::unique_ptr<load::Build> baseline;
  std::optional<Comparison> comparison;
  std::vector<std::unique_ptr<StepChange>> steps;
  bool has_only_steps = false;
  if (!options.baseline.empty()) {
    baseline = inputs.with_paths(options.baseline).build(rules, ExtraFacts::from_binaries);
    for (const std::string& region : options.steps)
      criteria.steps.push_back(steps.emplace_back(gated_step(baseline->side(), build->side(), region)).get());
    has_only_steps = !steps.empty() && !criteria.has_limits() && !options.resources &&
                     !has_static_info(baseline->side().rows) && !has_static_info(build->side().rows);
    if (!has_only_steps) require_static_info(baseline->side());
    comparison.emplace(Comparison{baseline->side(), build->side(), diff(baseline->side(), build->side())});
    criteria.baseline = &baseline->side();
    criteria.changes = &comparison->changes;
    criteria.baseline_libraries = libraries_followed(options.baseline, baseline->profile());
  }
  const CheckResult result = (has_only_steps ? check_steps_alone : check)(build->side(), criteria);
  if (!criteria.has_limits() && result.checked == 0) throw Error(nothing_to_check);

  Page page = check_page(build->side(), result, criteria.steps, how.rows_shown());
  if (comparison) {
    page.headings.push_back("Baseline: " + comparison->before.name);
    append(page.notices, comparison_notices(*comparison));
  }
  append(page.notices, lint_summary(lint(build->profile(), build->side().rows, lint_options(how))));
  write_result(result, page, how);
  return result.passes() ? exit_done : exit_check_failed;
}

}  // namespace

Command check_command() {
  const auto own = std::make_shared<CheckOptions>();
  Presentation& how = own->how;
  std::vector<Option> options = own->inputs.options(
      {{"--max-closure-size", "N", "Fail if a closure has more bytes than this", &own->max_closure_size},
       {"--max-registers", "N", "Fail if a kernel has more registers than this", &own->max_registers},
       {"--max-stack", "BYTES", "Fail if a kernel has a larger stack than this", &own->max_stack},
       {"--baseline", "OLD", "Fail if a kernel's mechanism is worse than in this database or binary", &own->baseline},
       {"--resources", "", "Also fail on lower occupancy, a larger stack or new spills than in the baseline",
        &own->resources},
       {"--steps", "REGION", "Also fail if this region, as a time step, gains launches, fences, copies or allocations",
        &own->steps},
       {"--allow-new", "", "Let kernels that are not in the baseline take any mechanism", &own->allow_new},
       {"--budget", "FILE", "Fail if a kernel is past its limits in this CSV file", &own->budget},
       {"--strict", "", "Also fail if something could not be checked", &own->strict},
       own->inputs.all_kernels_option(),
       own->inputs.target_option(),
       own->inputs.arch_option(),
       how.top_option(),
       how.format_option({"table", "markdown", "csv", "json", "sarif", "github"}),
       how.rules_option(),
       how.exceptions_option(),
       how.unified_memory_option(),
       how.output_option(),
       how.raw_option()});
  return {"check",
          "Fail, with status 1, if a kernel is past a limit or worse than in a baseline",
          {"kstat check ./app --max-closure-size 511",
           "kstat check new.db --baseline old.db --strict --format markdown", "kstat check app.db --budget budget.csv"},
          std::move(options),
          [=] { return run_check(*own); }};
}

}  // namespace kstat
