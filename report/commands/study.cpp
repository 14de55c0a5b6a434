#include "views/study.hpp"

#include <memory>

#include "commands/destination.hpp"
#include "commands/layouts.hpp"
#include "commands/present.hpp"
#include "commands/rule_file.hpp"
#include "commands/scenarios.hpp"
#include "commands/study_inputs.hpp"
#include "html/pages.hpp"
#include "store/error.hpp"
#include "views/study_figures.hpp"

namespace kstat::commands {
namespace {

struct StudyOptions {
  Inputs inputs;
  Presentation how;
  std::vector<std::string> rules;
  std::vector<std::string> thresholds;
  std::string size = "closure";
  std::string by = "program";
};

void write_figures(Destination& destination, const Study& result, const Presentation& how) {
  const std::vector<views::Figure> figures = views::study_figures(result);
  write_tables(destination, how, {{"figures", render::RowTable(views::figure_columns(), figures)}});
  for (const std::string& line : views::study_notices(result)) notify(line);
}

int run_study(const StudyOptions& options) {
  std::vector<Scenario> scenarios = scenarios_from(options.rules, options.thresholds);
  Profile profile = load_applications(options.inputs, options.by == "file");
  if (options.how.format == "html") add_layouts(profile);
  const Study result = study(profile, std::move(scenarios), from_word<SizeKind>(options.size).value());
  if (result.all.studied[Weight::kernels] == 0) {
    throw Error("nothing to study: no kernel has static info, or all are host kernels; see kstat report");
  }

  Destination destination(options.how.output);
  if (options.how.format == "table") {
    views::write_study(destination.stream(), result, destination.terminal());
  } else if (options.how.format == "html") {
    html::write_study(destination.page_stream(), profile, result);
  } else {
    write_figures(destination, result, options.how);
  }
  destination.close();
  return exit_done;
}

}  // namespace

Command study_command() {
  const auto own = std::make_shared<StudyOptions>();
  std::vector<Option> options = own->inputs.options({
      {"--threshold", "BYTES", "Try this limit for arguments, or ARGUMENT:CONSTANT; may be repeated", &own->thresholds},
      {"--rules", "NAME", rules_help + std::string("; may be repeated"), &own->rules},
      {"--size", "WHAT", "The size to describe; the closure's by default", &own->size, choices_of<SizeKind>()},
      {"--by", "WHAT", "What makes an application; the program's name by default", &own->by, {"program", "file"}},
      own->how.format_option({"table", "csv", "json", "html"}),
      own->how.output_option(),
      own->how.raw_option(),
  });
  options.front().names = "FILE";
  options.front().help = "Databases, size,count,name tables, or folders of them";
  return {"study",
          "Compare sizes and thresholds across applications",
          {"kstat study apps/", "kstat study a.db b.csv --threshold 1024 --threshold 4096",
           "kstat study apps/ --rules proposal.csv --format csv"},
          std::move(options),
          [=] { return run_study(*own); }};
}

}  // namespace kstat::commands
