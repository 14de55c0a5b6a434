
#include <memory>

#include "costs/cost_file.hpp"
#include "costs/sentences.hpp"
#include "frontend/next_commands.hpp"
#include "frontend/presentation.hpp"
#include "model/gaps/sentences.hpp"
#include "read/load/rule_file.hpp"
#include "steps/columns.hpp"
#include "steps/gaps.hpp"
#include "steps/required.hpp"
#include "steps/rules.hpp"
#include "steps/sentences.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

struct StepsOptions {
  Inputs inputs;
  std::string region;
  std::string kernel;
  Presentation how;
};

int run_steps(const StepsOptions& options) {
  const Presentation& how = options.how;
  if (!options.region.empty() && !options.kernel.empty()) throw Error("give --region or --kernel, not both");
  const std::vector<LaunchTime> times = how.costs.empty() ? std::vector<LaunchTime>() : load::read_costs(how.costs);
  Inputs inputs = options.inputs;
  inputs.needs_runs = true;
  const auto build = inputs.build(load::load_rules(how.rules), ExtraFacts::from_binaries);
  Side& side = build->side();
  if (!times.empty()) add_costs(side.rows, times);
  const Step step = required_step(side, options.region, options.kernel);
  const std::vector<StepFinding> findings = findings_of(step);
  Gaps gaps = gaps_of(step);
  gaps.add(side.gaps);

  Page page = counts_page(side, step, findings, how.rows_shown());
  append(page.notices, missing_cost_lines(side.rows, times));
  if (!how.is_for_people()) page.verdict.lines.insert(page.verdict.lines.begin(), page.headings.back());
  const std::vector<const Step*> steps{&step};
  const std::vector<OperationKind> kinds(operation_kinds.begin(), operation_kinds.end());
  const std::string next =
      step.choice.is_region() ? NextCommands(inputs, how, side.rows).on_all("report", "--by region") : "";
  Destination destination(how.output);
  write_page(destination, how, page, {gaps, step_notes(side, step), next},
             {{"steps", render::RowTable(step_line_columns(), step.lines, how.rows_shown())},
              {"totals", render::RowTable(step_total_columns(step), kinds)},
              {"set_up", render::RowTable(step_line_columns(), step.set_up)},
              {"findings", render::RowTable(step_finding_columns(), findings)},
              {"loop", render::RowTable(step_columns(), steps)},
              {"unchecked", gap_table(gaps)}});
  destination.close();
  return exit_done;
}

}  // namespace

Command steps_command() {
  const auto own = std::make_shared<StepsOptions>();
  Presentation& how = own->how;
  return {"steps",
          "Show what one time step launches, fences, copies and allocates",
          {"kstat steps app.db", "kstat steps app.db --region step --format csv",
           "kstat steps app.db --kernel hydro::flux"},
          own->inputs.options(
              {{"--region", "NAME", "A step is one entry of this region; kstat picks one by default", &own->region},
               {"--kernel", "NAME", "A step lasts from one launch of this kernel to the next", &own->kernel},
               how.costs_option(),
               own->inputs.target_option(),
               own->inputs.all_kernels_option(),
               how.top_option(),
               how.all_gaps_option(),
               how.format_option({"table", "markdown", "csv", "json"}),
               how.rules_option(),
               how.output_option(),
               how.raw_option()}),
          [=] { return run_steps(*own); }};
}

}  // namespace kstat
