#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <memory>
#include <utility>

#include "classify/type_text.hpp"
#include "explain/advice_sentences.hpp"
#include "explain/code_findings.hpp"
#include "explain/code_sentences.hpp"
#include "explain/columns.hpp"
#include "explain/explanation.hpp"
#include "explain/line_sentences.hpp"
#include "explain/overview.hpp"
#include "frontend/destination.hpp"
#include "frontend/inputs.hpp"
#include "frontend/presentation.hpp"
#include "frontend/typed_command.hpp"
#include "lint/options.hpp"
#include "lint/sentences.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/findings/slow_code.hpp"
#include "model/gaps/kinds.hpp"
#include "model/gaps/sentences.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/kernel_choice.hpp"
#include "model/rows/usage.hpp"
#include "read/dwarf/layouts.hpp"
#include "read/load/binary_facts.hpp"
#include "read/load/live_registers.hpp"
#include "read/load/rule_file.hpp"
#include "render/csv.hpp"
#include "render/json.hpp"
#include "render/units.hpp"
#include "support/hex.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

struct ExplainOptions {
  std::string input;  // As it was typed, so it may be a kernel. Once resolved, `inputs` has the paths.
  Inputs inputs;
  FromSettings settings;
  std::string kernel;
  std::string binary;
  std::vector<std::string> debug_folders;
  std::optional<std::uint64_t> depth;
  bool lines = false;
  Presentation how;
};

// A label may hold a slash, so that alone makes no path.
bool names_input(const std::string& word) {
  std::error_code ignored;
  return std::filesystem::exists(word, ignored) || std::filesystem::path(word).extension() == ".db" ||
         starts_with(word, "/") || starts_with(word, "./") || starts_with(word, "../");
}

// With inputs from kstat.toml, a single word may be the kernel.
ExplainOptions resolved(ExplainOptions options) {
  const bool has_own_input = !options.kernel.empty() || names_input(options.input) ||
                             (options.settings.inputs.empty() && !options.input.empty());
  if (has_own_input) {
    options.inputs.paths = {options.input};
  } else {
    options.inputs.paths = options.settings.inputs;
    options.kernel = std::exchange(options.input, "");
  }
  if (options.inputs.paths.empty()) throw Error(no_input);
  if (!options.kernel.empty()) return options;
  // What the file sets for one kernel must not stop the overview.
  for (const std::string& name : options.settings.options) {
    if (name == "--binary") options.binary.clear();
    if (name == "--debug-dir") options.debug_folders.clear();
    if (name == "--lines") options.lines = false;
  }
  return options;
}

// The command that shows a kernel of this same input, or its lines. `kernel` is a word that chooses `row`.
std::string next_explain(const ExplainOptions& options, const KernelRow& row, const std::string& kernel, bool lines) {
  std::string command = "Next: kstat explain ";
  if (options.input.empty()) {
    command += shell_quoted(names_input(kernel) ? id_text(row.id) : kernel);
  } else {
    command += path_argument(options.input) + ' ' + shell_quoted(kernel);
  }
  command += (lines ? " --lines" : "") + typed_settings_choice();
  if (!options.how.rules.empty()) command += " --rules " + shell_quoted(options.how.rules);
  for (const std::string& target : options.inputs.targets) command += " --target " + shell_quoted(target);
  if (!options.inputs.arch.empty()) command += " --arch " + shell_quoted(options.inputs.arch);
  return options.inputs.all_kernels ? command + " --all-kernels" : command;
}

std::vector<MemberFinding> listed(const std::vector<Finding>& findings) {
  std::vector<MemberFinding> all;
  all.reserve(findings.size());
  for (const Finding& finding : findings) all.push_back({finding, finding.row->name});
  return all;
}

void list_choices(const KernelChoice& choice, const std::string& input, const std::string& kernel) {
  if (choice.matches.empty() && choice.nearest.empty()) return notify(input + ": it has no kernels");
  const bool is_unknown = choice.matches.empty();
  notify(is_unknown ? fmt::format("{}: no kernel is named '{}'. The nearest:", input, kernel)
                    : fmt::format("{}: {} kernels are named '{}'. Give the first digits of an ID:", input,
                                  choice.matches.size(), kernel));
  choice_table(is_unknown ? choice.nearest : choice.matches).write(std::cerr, {});
}

// Returns why the debug info gave none, or nothing if it did. A wrong --binary is an error.
std::string find_layout(Profile& profile, const KernelRow& row, const ExplainOptions& options) {
  if (row.lacks_hook()) return "this kernel did not pass the hook. Add $(kstat flags --debug) to its compiler's flags";
  if (is_foreign(row)) {
    return row.layout != nullptr
               ? ""
               : "no debug info describes its parameters. Add $(kstat flags --debug) to its compiler's flags";
  }
  if (row.site == nullptr || row.site->source == Source::symbol) {
    return "Kokkos launches this kernel without passing the hook, so kstat cannot find its functor's type";
  }
  if (row.site->source != Source::record) return "only its functor's size was recorded";
  if (!row.site->record_offset) return "its archive has moved or changed since the scan. Scan it again";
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
  const std::vector<MemberFinding> findings = listed(code_findings(row, row.shown_code()));
  render::write_json(destination.stream(), {{"kernels", render::RowTable(kernel_columns(), kernels)},
                                            {"layouts", render::RowTable(layout_columns(), layouts)},
                                            {"members", member_table},
                                            {"advice", render::RowTable(advice_columns(), advice)},
                                            {"findings", render::RowTable(member_finding_columns(), findings)}});
}

int explain_lines(load::Build& build, const KernelRow& row, const ExplainOptions& options) {
  if (row.code == nullptr || !row.code->counts)
    throw Error(fmt::format("{}: the instructions of {} are not known: {}", build.side().name, options.kernel,
                            why_uncounted(row)));
  const DeviceCode& code = *row.code;
  const std::string why_no_registers =
      code.lines.empty() ? "" : load::add_live_registers(build.profile(), row.kernel->site.value(), code.arch);
  SourceTexts texts;
  std::vector<LineRow> rows = line_rows(row, code, options.how.rows_shown(), texts);
  const Page page = lines_page(row, code, rows, why_no_registers);
  Destination destination(options.how.output);
  const std::vector<LineRow> total{rows.back()};
  rows.erase(std::remove_if(rows.begin(), rows.end(), std::mem_fn(&LineRow::is_sum)), rows.end());
  const std::vector<MemberFinding> findings = listed(code_findings(row, code));
  write_page(destination, options.how, page, {},
             {{"lines", render::RowTable(line_columns(code), rows)},
              {"total", render::RowTable(line_columns(code), total)},
              {"findings", render::RowTable(member_finding_columns(), findings)}});
  destination.close();
  return exit_done;
}

int advise_all(load::Build& build, const ExplainOptions& options) {
  Profile& profile = build.profile();
  const std::vector<KernelRow>& rows = build.side().rows;
  if (!options.binary.empty() || !options.debug_folders.empty()) throw Error("--binary and --debug-dir need a KERNEL");
  if (options.lines) throw Error("--lines needs a KERNEL; without it, kstat explain lists those to look at");
  if (!has_static_info(rows)) throw Error(build.side().name + ": no size information; see kstat report");
  load::add_binary_facts(profile);
  load::add_missing_reads(profile);
  build.take_new_facts();
  build.side().gaps.add(gaps_of_code(build.side()));
  Destination destination(options.how.output);
  if (options.how.format == "table") {
    const auto next_for = [&](const KernelRow& row, bool lines) {
      return next_explain(options, row, word_for(row, rows), lines);
    };
    const Footer footer =
        write_overview(destination.stream(), build.side(), options.how.rows_shown(), next_for, destination.terminal());
    write_footer(destination, footer, options.how.all_gaps);
  } else {
    std::vector<AdviceRow> advice;
    for (const KernelAdvice& kernel : ranked_advice(rows)) {
      for (const Advice& piece : kernel.advice) advice.push_back({kernel.row, piece});
    }
    std::vector<MemberFinding> findings;
    for (const KernelFindings& kernel : ranked_findings(rows)) {
      for (MemberFinding& finding : listed(kernel.findings)) findings.push_back(std::move(finding));
    }
    write_tables(destination, options.how,
                 {{"advice", render::RowTable(advice_columns(), advice)},
                  {"unchecked", gap_table(build.side().gaps)},
                  {"findings", render::RowTable(member_finding_columns(), findings)}});
    if (options.how.format == "csv" && !findings.empty())
      notify("--format json also has " + render::counted(findings.size(), "finding") + " of spills and slow code");
    notify_footer({.gaps = build.side().gaps}, options.how.all_gaps);
  }
  destination.close();
  return exit_done;
}

int explain(const ExplainOptions& options) {
  const LintOptions silenced = lint_options(options.how);
  Inputs inputs = options.inputs;
  inputs.need = load::Need::shown;
  // With no more facts than `report` has, so that the names are those that it shows.
  const auto build = inputs.build(load::load_rules(options.how.rules), ExtraFacts::as_saved);
  Profile& profile = build->profile();
  std::vector<KernelRow>& rows = build->side().rows;
  sort_rows(rows, Order::launches);
  if (options.kernel.empty()) return advise_all(*build, options);
  const KernelChoice choice = choose_kernel(rows, options.kernel);
  if (choice.matches.size() != 1) {
    list_choices(choice, build->side().name, options.kernel);
    return exit_bad_input;
  }
  const KernelRow& row = *choice.matches.front();
  const std::string failure = find_layout(profile, row, options);
  if (row.site != nullptr && row.site->backend > Backend::host) load::add_missing_reads(profile);
  build->take_new_facts();
  if (options.lines) return explain_lines(*build, row, options);

  // The other gaps are about other kernels.
  Footer footer{.gaps = build->side().gaps.only({&gap::incomplete_run})};
  if (!failure.empty())
    footer.notes = {(row.layout != nullptr ? "No names of members: " : "No members: ") + failure + '.'};
  if (row.code != nullptr && row.code->counts && !row.code->lines.empty())
    footer.next = next_explain(options, row, options.kernel, true);
  Destination destination(options.how.output);
  if (options.how.format == "table") {
    write_explanation(destination.stream(), row, options.depth, destination.terminal());
    write_findings(destination.stream(), profile, row, silenced, destination.terminal());
    write_advice(destination.stream(), row, destination.terminal());
    write_code_findings(destination.stream(), row, destination.terminal());
    write_footer(destination, footer, options.how.all_gaps);
  } else {
    write_data(destination, row, options.how);
    if (row.code != nullptr && !row.code->reads.are_known()) notify("no reads: " + why_unread(*row.code));
    notify_footer(footer, options.how.all_gaps);
  }
  destination.close();
  return exit_done;
}

}  // namespace

Command explain_command() {
  const auto options = std::make_shared<ExplainOptions>();
  Presentation& how = options->how;
  return {"explain",
          "Show one kernel's bytes or lines, and what to try",
          {"kstat explain app.db hydro::flux", "kstat explain ./app", "kstat explain 3fa2c1 --lines",
           "kstat explain app.db 3fa2c1 --binary build/app --rules hip"},
          {{"[INPUT]", "", "A database, a binary, or a folder of either; by default the inputs of kstat.toml",
            &options->input},
           {"[KERNEL]", "", "A label, or the first digits of an ID; without it, the advice for all kernels",
            &options->kernel},
           {"--binary", "FILE", "The program or library that holds the kernel, if it has moved", &options->binary},
           {"--debug-dir", "FOLDER", "Look here too for separate debug files", &options->debug_folders},
           {"--depth", "N", "Show this many levels of members in a table, or 0 for all", &options->depth},
           {"--lines", "", "Show its instructions, stack accesses and slow operations by source line", &options->lines},
           how.top_option(),
           how.all_gaps_option(),
           how.rules_option(),
           options->inputs.target_option(),
           options->inputs.arch_option(),
           options->inputs.all_kernels_option(),
           how.exceptions_option(),
           how.unified_memory_option(),
           how.format_option({"table", "csv", "json"}),
           how.output_option(),
           how.raw_option()},
          [=] { return explain(resolved(*options)); },
          &options->settings};
}

}  // namespace kstat
