
#include <algorithm>
#include <memory>

#include "frontend/annotating.hpp"
#include "frontend/next_commands.hpp"
#include "lint/options.hpp"
#include "lint/record.hpp"
#include "lint/sentences.hpp"
#include "model/gaps/kinds.hpp"
#include "model/match/unseen.hpp"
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

std::string next_after_lint(const LintArguments& arguments, const Side& side, const LintResult& result) {
  const auto first = std::find_if(result.findings.begin(), result.findings.end(),
                                  [](const LintFinding& finding) { return finding.row != nullptr; });
  if (arguments.how.format != "table" || first == result.findings.end()) return {};
  return NextCommands(arguments.inputs, arguments.how, side.rows).explain(*first->row);
}

int run_lint(const LintArguments& arguments) {
  const Presentation& how = arguments.how;
  LintOptions options = lint_options(how);
  options.strict = arguments.strict;
  const auto build = arguments.inputs.build(load::load_rules(how.rules), ExtraFacts::from_binaries);
  const Side& side = build->side();
  LintResult result;
  if (arguments.baseline.empty()) {
    result = lint(side.profile, side.rows, options);
  } else {
    const auto baseline = arguments.inputs.with_paths(arguments.baseline).side(how.rules);
    result = new_findings(baseline->side(), side, changes_since(baseline->side(), side), options);
  }
  if (side.rows.empty() && result.findings.empty() && result.excepted == 0 && result.in_baseline == 0) {
    if (side.gaps.count(gap::incomplete_run) != 0)
      throw Error(side.name + ": the run is incomplete, and saved no launch; lint the binary, or a run that has ended");
    throw Error(side.name +
                ": no kernel in it, so nothing can be checked; build with $(kstat flags --debug), or give "
                "--all-kernels for those outside Kokkos");
  }
  result.gaps.add(side.gaps);

  const Page page = findings_page(side, result, how.rows_shown());
  const auto gaps = as_findings<MemberFinding>(result.gaps, options.strict);
  std::vector<MemberFinding> listed(result.findings.begin(), result.findings.end());
  std::copy_if(gaps.begin(), gaps.end(), std::back_inserter(listed),
               [](const Finding& gap) { return gap.severity != Severity::note; });
  Destination destination(how.output);
  if (annotates(how)) {
    std::vector<std::string> summary = page.verdict.lines;
    append(summary, footer_lines({.gaps = result.gaps}, how.all_gaps));
    write_annotations(destination, how, summary, {result.findings.begin(), result.findings.end()},
                      as_findings(result.gaps, options.strict));
  } else {
    write_page(destination, how, page, {.gaps = result.gaps, .next = next_after_lint(arguments, side, result)},
               {{"findings", render::RowTable(member_finding_columns(), listed, how.rows_shown())},
                {"unchecked", render::RowTable(member_finding_columns(), gaps)}});
  }
  destination.close();
  return result.passes() ? exit_done : exit_check_failed;
}

}  // namespace

Command lint_command() {
  const auto own = std::make_shared<LintArguments>();
  Presentation& how = own->how;
  return {"lint",
          "Find what would not launch or would fault on a GPU",
          {"kstat lint build-cuda/app", "kstat lint app.db --arch sm_80",
           "kstat lint app.db --target build-cuda/app --exceptions exceptions.csv",
           "kstat lint ./app --baseline main.db --format github"},
          own->inputs.options(
              {{"--baseline", "OLD", "Report only findings that are new since this lock, database or binary",
                &own->baseline},
               how.exceptions_option(),
               how.unified_memory_option(),
               {"--strict", "", "Also fail on a warning, or if captures could not be checked", &own->strict},
               how.all_gaps_option(),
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
