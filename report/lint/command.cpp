#include "lint/sentences.hpp"

#include <algorithm>
#include <memory>

#include "frontend/annotating.hpp"
#include "read/load/rule_file.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

struct LintArguments {
  Inputs inputs;
  std::vector<std::string> baseline;
  bool strict = false;
  Presentation how;
};

LintOptions options_of(const LintArguments& arguments) {
  LintOptions options = arguments.how.lint_options();
  options.strict = arguments.strict;
  std::copy_if(arguments.inputs.paths.begin(), arguments.inputs.paths.end(), std::back_inserter(options.unread_folders),
               load::hides_databases);
  return options;
}

int run_lint(const LintArguments& arguments) {
  const Presentation& how = arguments.how;
  const LintOptions options = options_of(arguments);
  const RulesChoice rules = load::load_rules(how.rules);
  const auto build = arguments.inputs.build(rules, Members::from_binaries);
  const Side& side = build->side();
  if (side.rows.empty()) {
    throw Error(side.name +
                ": no kernel in it, so nothing can be checked; build with -g $(kstat flags), or give "
                "--all-kernels for those outside Kokkos");
  }
  LintResult result = lint(side.profile, side.rows, options);
  if (!arguments.baseline.empty()) {
    const auto baseline = arguments.inputs.with_paths(arguments.baseline).build(rules, Members::from_binaries);
    const Side& before = baseline->side();
    keep_new_findings(result, lint(before.profile, before.rows), diff(before, side));
  }

  const Page page = lint_page(side, result, how.rows_shown());
  const std::vector<Finding> listed = result.listed();
  Destination destination(how.output);
  annotates(how) ? write_annotations(destination, how, page, result.findings, result.gaps)
                 : write_page(destination, how, page,
                              {{"findings", render::RowTable(lint_columns(), listed, how.rows_shown())},
                               {"unchecked", render::RowTable(lint_columns(), result.gaps)}});
  destination.close();
  return result.passes() ? exit_done : exit_check_failed;
}

}  // namespace

Command lint_command() {
  const auto own = std::make_shared<LintArguments>();
  Presentation& how = own->how;
  return {"lint",
          "Find captures that would fault on a GPU; status 1 if one is an error",
          {"kstat lint build-cuda/app", "kstat lint app.db --target build-cuda/app --exceptions exceptions.csv",
           "kstat lint ./app --baseline main.db --format github"},
          own->inputs.options(
              {{"--baseline", "OLD", "Report only findings that are new since this database or binary", &own->baseline},
               how.exceptions_option(),
               how.unified_memory_option(),
               {"--strict", "", "Also fail on a warning, or if captures could not be checked", &own->strict},
               own->inputs.all_kernels_option(),
               own->inputs.target_option(),
               own->inputs.arch_option(),
               how.top_option(),
               how.format_option({"table", "markdown", "csv", "json", "sarif", "github"}),
               how.rules_option(),
               how.output_option(),
               how.raw_option()}),
          [=] { return run_lint(*own); }};
}

}  // namespace kstat
