#include <fmt/format.h>

#include <iostream>
#include <memory>

#include "explain/advice_sentences.hpp"
#include "explain/columns.hpp"
#include "explain/explanation.hpp"
#include "frontend/destination.hpp"
#include "frontend/inputs.hpp"
#include "frontend/presentation.hpp"
#include "lint/options.hpp"
#include "lint/sentences.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/gaps/kinds.hpp"
#include "model/gaps/sentences.hpp"
#include "model/rows/kernel_choice.hpp"
#include "model/rows/usage.hpp"
#include "read/dwarf/layouts.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/rule_file.hpp"
#include "render/csv.hpp"
#include "render/json.hpp"

namespace kstat {
namespace {

struct ExplainOptions {
  std::string database;
  Inputs inputs;  // With no paths of its own.
  std::string kernel;
  std::string binary;
  std::vector<std::string> debug_folders;
  std::optional<std::uint64_t> depth;
  Presentation how;
};

void list_choices(const KernelChoice& choice, const ExplainOptions& options) {
  if (choice.matches.empty() && choice.nearest.empty()) return notify(options.database + ": it has no kernels");
  const bool is_unknown = choice.matches.empty();
  notify(is_unknown ? fmt::format("{}: no kernel is named '{}'. The nearest:", options.database, options.kernel)
                    : fmt::format("{}: {} kernels are named '{}'. Give the first digits of an ID:", options.database,
                                  choice.matches.size(), options.kernel));
  choice_table(is_unknown ? choice.nearest : choice.matches).write(std::cerr, {});
}

// Returns why the debug info gave none, or nothing if it did. A wrong --binary is an error.
std::string find_layout(Profile& profile, const KernelRow& row, const ExplainOptions& options) {
  if (row.lacks_hook()) return "this kernel did not pass the hook. Add $(kstat flags) and -g to its compiler's flags";
  if (row.site != nullptr && row.site->linkage.route == Route::foreign) {
    return row.layout != nullptr ? "" : "no debug info describes its parameters. Add -g to its compiler's flags";
  }
  if (row.site == nullptr || row.site->source == Source::symbol) {
    return "Kokkos launches this kernel without passing the hook, so kstat cannot find its functor's type";
  }
  if (row.site->source != Source::record) return "only its functor's size was recorded";
  if (!row.site->record_offset)
    return "it is in an archive, whose debug info is not read. Give the object or the program";
  const Id id = *row.kernel->site;
  const bool is_saved = row.layout != nullptr && row.layout->from_debug_info;
  if (is_saved && options.binary.empty()) return {};
  const std::string& recorded = row.site->module.path;
  try {
    dwarf::LayoutsRead reading =
        dwarf::read_layouts(options.binary.empty() ? recorded : options.binary, {{id, row.site}},
                            {{options.debug_folders.begin(), options.debug_folders.end()}, {}});
    if (reading.layouts.empty()) return is_saved ? "" : reading.failures.at(id);
    profile.layouts[id] = std::move(reading.layouts.at(id));
    return {};
  } catch (const dwarf::WrongBinary& error) {
    if (!options.binary.empty()) throw Error(fmt::format("{}; the kernel was in {}", error.what(), recorded));
    return error.what() + std::string(". Give that build with --binary, or record the new one");
  }
}

void write_data(Destination& destination, const KernelRow& row, const Presentation& how) {
  std::vector<LayoutRow> members;
  std::vector<const Layout*> layouts;
  if (row.layout != nullptr) {
    members = layout_rows(*row.layout, row.site->functor_size.value_or(0));
    layouts = {row.layout};
  }
  const render::RowTable member_table(member_columns(Usage::of(row)), members);
  if (how.format == "csv")
    return render::write_csv(destination.stream(), member_table, {how.raw, destination.is_terminal()});
  const std::vector<KernelRow> kernels{row};
  std::vector<AdviceRow> advice;
  for (Advice& piece : advise(row)) advice.push_back({&row, std::move(piece)});
  render::write_json(destination.stream(), {{"kernels", render::RowTable(kernel_columns(), kernels)},
                                            {"layouts", render::RowTable(layout_columns(), layouts)},
                                            {"members", member_table},
                                            {"advice", render::RowTable(advice_columns(), advice)}});
}

int advise_all(load::Build& build, const ExplainOptions& options) {
  Profile& profile = build.profile();
  const std::vector<KernelRow>& rows = build.side().rows;
  if (!options.binary.empty() || !options.debug_folders.empty()) throw Error("--binary and --debug-dir need a KERNEL");
  if (!has_static_info(rows)) throw Error(options.database + ": no size information; see kstat report");
  load::add_binary_facts(profile);
  load::add_missing_reads(profile);
  build.take_new_facts();
  Destination destination(options.how.output);
  if (options.how.format == "table") {
    write_ranked_advice(destination.stream(), profile, rows, options.how.rows_shown(), destination.terminal());
  } else {
    std::vector<AdviceRow> advice;
    for (const KernelAdvice& kernel : ranked_advice(rows)) {
      for (const Advice& piece : kernel.advice) advice.push_back({kernel.row, piece});
    }
    write_tables(destination, options.how,
                 {{"advice", render::RowTable(advice_columns(), advice)}, {"unchecked", gap_table(build.side().gaps)}});
  }
  destination.close();
  notify_all(gap_lines(build.side().gaps));
  return exit_done;
}

int explain(const ExplainOptions& options) {
  const LintOptions silenced = lint_options(options.how);
  Inputs inputs = options.inputs;
  inputs.paths = {options.database};
  // With no more facts than `report` has, so that the names are those that it shows.
  const auto build = inputs.build(load::load_rules(options.how.rules), ExtraFacts::as_saved);
  Profile& profile = build->profile();
  std::vector<KernelRow>& rows = build->side().rows;
  sort_rows(rows, Order::launches);
  if (options.kernel.empty()) return advise_all(*build, options);
  const KernelChoice choice = choose_kernel(rows, options.kernel);
  if (choice.matches.size() != 1) {
    list_choices(choice, options);
    return exit_bad_input;
  }
  const KernelRow& row = *choice.matches.front();
  const std::string failure = find_layout(profile, row, options);
  if (row.site != nullptr && row.site->backend > Backend::host) load::add_missing_reads(profile);
  build->take_new_facts();

  Destination destination(options.how.output);
  if (options.how.format == "table") {
    write_explanation(destination.stream(), row, options.depth, destination.terminal());
    write_findings(destination.stream(), profile, row, silenced, destination.terminal());
    write_advice(destination.stream(), row, destination.terminal());
  } else {
    write_data(destination, row, options.how);
  }
  destination.close();
  // The other gaps are about other kernels.
  notify_all(gap_lines(build->side().gaps.only({&gap::incomplete_run})));
  if (options.how.format != "table" && row.code != nullptr && !row.code->reads.are_known()) {
    notify("no reads: " + why_unread(*row.code));
  }
  if (!failure.empty()) notify((row.layout != nullptr ? "no names of members: " : "no members: ") + failure);
  return exit_done;
}

}  // namespace

Command explain_command() {
  const auto options = std::make_shared<ExplainOptions>();
  Presentation& how = options->how;
  return {"explain",
          "Show one kernel's bytes, and what to try",
          {"kstat explain app.db hydro::flux", "kstat explain ./app",
           "kstat explain app.db 3fa2c1 --binary build/app --rules hip"},
          {{"INPUT", "", "A database, a binary, or a folder of either", &options->database},
           {"[KERNEL]", "", "A label, or the first digits of an ID; without it, the advice for all kernels",
            &options->kernel},
           {"--binary", "FILE", "The program or library that holds the kernel, if it has moved", &options->binary},
           {"--debug-dir", "FOLDER", "Look here too for separate debug files", &options->debug_folders},
           {"--depth", "N", "Show this many levels of members in a table, or 0 for all", &options->depth},
           how.top_option(),
           how.rules_option(),
           options->inputs.target_option(),
           options->inputs.arch_option(),
           options->inputs.all_kernels_option(),
           how.exceptions_option(),
           how.unified_memory_option(),
           how.format_option({"table", "csv", "json"}),
           how.output_option(),
           how.raw_option()},
          [=] { return explain(*options); }};
}

}  // namespace kstat
