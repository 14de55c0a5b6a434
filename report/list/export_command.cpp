#include <algorithm>
#include <memory>

#include "frontend/inputs.hpp"
#include "list/listing.hpp"
#include "list/trace.hpp"
#include "model/summary/notices.hpp"
#include "read/load/rule_file.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

void export_trace(Inputs inputs, const Presentation& how) {
  inputs.timelines = Timelines::read;
  const auto build = inputs.build(load::load_rules(how.rules), ExtraFacts::as_saved);
  const Profile& profile = build->profile();
  const auto has_events = [](const auto& run) { return !run.second.events.empty(); };
  if (std::none_of(profile.runs.begin(), profile.runs.end(), has_events)) {
    throw Error(inputs.paths.front() + ": no timeline in it; record with KSTAT_MODE=full");
  }
  Destination destination(how.output);
  write_trace(destination.stream(), profile, build->side().rows);
  destination.close();
  notify_footer({build->side().gaps, run_notices(profile)}, how.all_gaps);
}

}  // namespace

Command export_command() {
  const auto inputs = std::make_shared<Inputs>();
  const auto how = std::make_shared<Presentation>();
  return {"export",
          "Write every kernel's row, for other programs",
          {"kstat export app.db -o app.csv", "kstat export app.db --format json",
           "kstat export app.db --format trace -o trace.json"},
          inputs->options({how->format_option({"csv", "json", "functor-size", "trace"}), how->rules_option(),
                           inputs->target_option(), inputs->arch_option(), inputs->all_kernels_option(),
                           how->costs_option(), how->all_gaps_option(), how->output_option(), how->raw_option()}),
          [=] {
            if (how->format == "trace") {
              export_trace(*inputs, *how);
            } else {
              inputs->need = need_of(*how);
              list_kernels(inputs->load(), *inputs, *how);
            }
            return exit_done;
          }};
}

}  // namespace kstat
