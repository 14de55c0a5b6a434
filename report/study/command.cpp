#include <memory>

#include "classify/launch_limits.hpp"
#include "frontend/destination.hpp"
#include "frontend/presentation.hpp"
#include "frontend/typed_command.hpp"
#include "model/gaps/sentences.hpp"
#include "read/load/rule_file.hpp"
#include "study/applications.hpp"
#include "study/figures.hpp"
#include "study/html_page.hpp"
#include "study/scenarios.hpp"
#include "study/sentences.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

struct StudyOptions {
  Inputs inputs;
  Presentation how;
  std::vector<std::string> rules;
  std::vector<std::string> thresholds;
  std::string size = "closure";
  std::string by = "program";
  bool without_kokkos = false;
  bool templates_as_one = false;
};

void write_figures(Destination& destination, const Study& result, const Gaps& gaps, const Presentation& how) {
  const std::vector<Figure> figures = study_figures(result);
  write_tables(destination, how,
               {{"figures", render::RowTable(figure_columns(), figures)}, {"unchecked", gap_table(gaps)}});
  notify_footer({gaps, study_notices(result)}, how.all_gaps);
}

int run_study(const StudyOptions& options) {
  std::vector<Scenario> scenarios = load::scenarios_from(options.rules, options.thresholds);
  load::Loaded loaded = options.inputs.load(
      [&](const load::Request& request) { return load::load_applications(request, options.by == "file"); });
  const ExtraFacts facts = options.how.format == "html" ? ExtraFacts::from_binaries : ExtraFacts::as_saved;
  const auto build = options.inputs.build(std::move(loaded), {}, facts);
  const Profile& profile = build->profile();
  const Gaps& gaps = build->side().gaps;
  for (Scenario& scenario : scenarios) {
    if (scenario.rules.backend == Backend::unknown) scenario.rules.backend = build->rules().backend;
  }
  const Study result = study(profile, std::move(scenarios), from_word<SizeKind>(options.size).value(),
                             {folded(options.inputs.arch), options.without_kokkos, options.templates_as_one});
  if (result.all.studied[Weight::kernels] == 0) {
    throw Error("nothing to study: no kernel has size information, or all are host kernels; see kstat report");
  }

  Destination destination(options.how.output);
  if (options.how.format == "table") {
    write_study(destination.stream(), result, destination.terminal());
    const bool tries_none = options.rules.empty() && options.thresholds.empty();
    const std::string next =
        "Next: " + typed_command_with("--threshold " + std::to_string(launch_limits::classic_arguments));
    write_footer(destination, {gaps, study_notices(result), tries_none ? next : ""}, options.how.all_gaps);
  } else if (options.how.format == "html") {
    write_study_html(destination.page_stream(), build->side(), result, options.how.folds_kokkos());
  } else {
    write_figures(destination, result, gaps, options.how);
  }
  destination.close();
  return exit_done;
}

}  // namespace

Command study_command() {
  const auto own = std::make_shared<StudyOptions>();
  std::vector<Option> options = own->inputs.options({
      {"--threshold", "BYTES",
       "Try this size limit for arguments; A:C sets that of constant memory too; may be repeated", &own->thresholds},
      {"--rules", "NAME", load::rules_help + std::string("; may be repeated"), &own->rules},
      {"--size", "WHAT", "The size to describe, or the bytes read; the closure's by default", &own->size,
       choices_of<SizeKind>()},
      {"--by", "WHAT", "What makes an application; the program's name by default", &own->by, {"program", "file"}},
      {"--without-kokkos", "", "Leave Kokkos's own kernels out of every figure", &own->without_kokkos},
      {"--templates-as-one", "", "Count a template's instantiations as one kernel, with the largest size",
       &own->templates_as_one},
      own->inputs.target_option(),
      own->inputs.arch_option(),
      own->inputs.all_kernels_option(),
      own->how.kokkos_kernels_option(),
      own->how.all_gaps_option(),
      own->how.format_option({"table", "csv", "json", "html"}),
      own->how.output_option(),
      own->how.raw_option(),
  });
  options.front().help = "Databases, binaries, size,count,name tables, or folders of them";
  return {"study",
          "Compare sizes and thresholds across applications",
          {"kstat study apps/", "kstat study a.db b.csv --threshold 1024 --threshold 4096",
           "kstat study apps/ --rules proposal.csv --format csv"},
          std::move(options),
          [=] { return run_study(*own); }};
}

}  // namespace kstat
