#include "views/check.hpp"

#include <memory>

#include "commands/budget_file.hpp"
#include "commands/builds.hpp"
#include "commands/present.hpp"
#include "commands/rule_file.hpp"
#include "input/cell.hpp"
#include "store/error.hpp"
#include "views/diff.hpp"
#include "views/diff_columns.hpp"

namespace kstat::commands {
namespace {

struct CheckOptions {
  Inputs inputs;
  // Each is a list so that an empty value, as from a variable that is not set, is told from no option.
  std::vector<std::string> max_closure_size;
  std::vector<std::string> baseline;
  std::vector<std::string> budget;
  bool allow_new = false;
  Presentation how;
};

Criteria criteria_of(const CheckOptions& options) {
  if (options.max_closure_size.empty() && options.baseline.empty() && options.budget.empty()) {
    throw Error("nothing to check: give --max-closure-size, --baseline or --budget");
  }
  if (options.allow_new && options.baseline.empty()) throw Error("--allow-new needs --baseline");
  if (options.max_closure_size.size() > 1 || options.budget.size() > 1) {
    throw Error("--max-closure-size and --budget may each be given once");
  }
  Criteria criteria;
  criteria.allow_new = options.allow_new;
  for (const std::string& text : options.max_closure_size) {
    criteria.max_closure_size = input::Cell("--max-closure-size", text).bytes();
  }
  for (const std::string& path : options.budget) criteria.budget = read_budget(path);
  return criteria;
}

int run_check(const CheckOptions& options) {
  const Presentation& how = options.how;
  Criteria criteria = criteria_of(options);
  const RulesChoice rules = load_rules(how.rules);
  Build build(options.inputs, rules);
  build.find_members();  // For source lines, which a budget's patterns match too.

  std::optional<Build> baseline;
  std::optional<views::Comparison> comparison;
  if (!options.baseline.empty()) {
    baseline.emplace(Inputs{options.baseline}, rules).find_members();
    require_static_info(baseline->side());
    comparison.emplace(views::Comparison{baseline->side(), build.side(), diff(baseline->side(), build.side())});
    criteria.changes = &comparison->changes;
  }
  const CheckResult result = check(build.side(), criteria);

  views::Page page = views::check_page(build.side(), result, how.rows_shown());
  if (comparison) {
    page.headings.push_back("Baseline: " + comparison->before.name);
    for (const std::string& line : views::comparison_notices(*comparison)) page.notices.push_back(line);
  }
  Destination destination(how.output);
  write_page(destination, how, page,
             {{"findings", render::RowTable(views::finding_columns(), result.findings, how.rows_shown())}});
  destination.close();
  return result.failed == 0 ? exit_done : exit_check_failed;
}

}  // namespace

Command check_command() {
  const auto own = std::make_shared<CheckOptions>();
  Presentation& how = own->how;
  std::vector<Option> options = own->inputs.options(
      {{"--max-closure-size", "N", "Fail if a closure has more bytes than this", &own->max_closure_size},
       {"--baseline", "OLD", "Fail if a kernel's mechanism is worse than in this database or binary", &own->baseline},
       {"--allow-new", "", "Let kernels that are not in the baseline take any mechanism", &own->allow_new},
       {"--budget", "FILE", "Fail on the limits of this table, by label pattern", &own->budget},
       how.top_option(),
       how.format_option({"table", "markdown", "csv", "json"}),
       how.rules_option(),
       how.output_option(),
       how.raw_option()});
  options.front().help = "Databases, folders of them, or binaries";
  return {"check",
          "Fail, with status 1, if a kernel is too large or has become slower to launch",
          {"kstat check ./app --max-closure-size 511", "kstat check new.db --baseline old.db --format markdown",
           "kstat check app.db --budget budget.csv"},
          std::move(options),
          [=] { return run_check(*own); }};
}

}  // namespace kstat::commands
