#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "diff/code_sizes.hpp"
#include "diff/columns.hpp"
#include "diff/gaps.hpp"
#include "diff/html_page.hpp"
#include "diff/sentences.hpp"
#include "frontend/next_commands.hpp"
#include "lint/options.hpp"
#include "lint/record.hpp"
#include "lint/sentences.hpp"
#include "list/code_page.hpp"
#include "list/concerns.hpp"
#include "model/gaps/kinds.hpp"
#include "model/gaps/sentences.hpp"
#include "model/rows/foreign.hpp"
#include "model/summary/heading.hpp"
#include "read/lock/lock_file.hpp"
#include "steps/change_sentences.hpp"
#include "steps/columns.hpp"
#include "steps/gaps.hpp"
#include "steps/required.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

struct DiffOptions {
  std::string before;
  std::vector<std::string> after;
  Inputs inputs;  // With no paths of its own.
  std::vector<std::string> steps;
  bool all = false;
  Presentation how;
};

Inputs new_inputs(const DiffOptions& options) {
  Inputs inputs = options.inputs;
  inputs.paths = options.after;
  return inputs;
}

// For the first kernel that the change put on a worse mechanism.
std::vector<std::string> next_step(const Comparison& comparison, const DiffOptions& options) {
  if (comparison.after.lock != nullptr) return {};
  for (const KernelChange& change : comparison.changes) {
    const bool is_worse = change.mechanism_steps() > 0 || change.change == Change::added;
    if (!is_worse || !must_shrink(*change.after)) continue;
    const Inputs inputs = new_inputs(options);
    std::vector<std::string> lines{
        fmt::format("{} {}.", render::elided(change.after->name, 80), shrinking_reason(*change.after))};
    const std::string next = NextCommands(inputs, options.how, comparison.after.rows).explain(*change.after);
    if (!next.empty()) lines.push_back(next);
    return lines;
  }
  return {};
}

// For the first kernel of the user's that the table lists.
std::string next_after_diff(const Side& after, const std::vector<KernelChange>& shown, const DiffOptions& options) {
  const auto first = std::find_if(shown.begin(), shown.end(), [](const KernelChange& change) {
    return change.is_listed() && change.after != nullptr && change.after->site != nullptr &&
           !change.after->is_kokkos_own();
  });
  if (options.how.format != "table" || after.lock != nullptr || first == shown.end()) return {};
  Inputs inputs = new_inputs(options);
  inputs.all_kernels = inputs.all_kernels || is_foreign(*first->after);
  return NextCommands(inputs, options.how, after.rows).explain(*first->after);
}

int compare_code_sizes(const Side& before, const Side& after, Grouping by, const DiffOptions& options) {
  const Presentation& how = options.how;
  const std::vector<CodeCopy> old_copies = code_copies(before.profile, before.rows);
  const std::vector<CodeCopy> new_copies = code_copies(after.profile, after.rows);
  require_code_sizes(before, old_copies);
  require_code_sizes(after, new_copies);
  const std::vector<SizeChange> changes = size_changes(old_copies, new_copies, by);
  const auto is_shown = [&](const SizeChange& change) { return options.all || change.growth() != 0; };
  const std::size_t shown =
      std::min(how.rows_shown(), static_cast<std::size_t>(std::count_if(changes.begin(), changes.end(), is_shown)));
  Page page{{"Old: " + named_heading(before), "New: " + named_heading(after)},
            {.lines = total_size_lines(old_copies, new_copies)},
            size_change_table(changes, by, shown),
            comparison_notices({before, after, {}})};
  for (const std::string& line : unsized_notices(before.rows, old_copies)) page.notices.push_back("Old: " + line);
  for (const std::string& line : unsized_notices(after.rows, new_copies)) page.notices.push_back("New: " + line);
  const Gaps gaps = gaps_of_comparison(before, after, {});
  const Footer footer{gaps, std::exchange(page.notices, {})};
  const std::vector sides{&before, &after};
  Destination destination(how.output);
  write_page(destination, how, page, footer,
             {{"groups", render::RowTable(size_change_columns(by), changes, shown)},
              {"inputs", render::RowTable(side_columns(), sides)},
              {"unchecked", gap_table(gaps)}});
  destination.close();
  return exit_done;
}

int run_diff(const DiffOptions& options) {
  const Presentation& how = options.how;
  const Grouping by = from_word<Grouping>(how.by).value();
  if (groups_code(by) && how.format == "html") throw Error("--format html shows every kernel; leave out --by");
  if (groups_code(by) && !options.steps.empty()) throw Error("--by " + how.by + " compares code; leave out --steps");
  // Otherwise all that only the target shows would be a change.
  if (!options.inputs.targets.empty() && !lock::is_lock(options.before))
    throw Error("--target is for a comparison with a lock; to compare two GPU builds, give them as OLD and NEW");
  const LintOptions silenced = lint_options(how);
  Inputs inputs = new_inputs(options);
  // A lock has the kernels outside Kokkos too.
  if (lock::is_lock(options.before) || lock::is_lock(options.after.front())) inputs.all_kernels = true;
  const auto old_build = inputs.with_paths({options.before}).side(how.rules);
  const auto new_build = inputs.side(how.rules);
  const Side& before = old_build->side();
  const Side& after = new_build->side();
  if (before.lock != nullptr || after.lock != nullptr) {
    if (by == Grouping::file)
      throw Error("--by file: a lock does not hold the files of kernels; give a database or a binary");
    count_each_kernel_once(old_build->profile());
    count_each_kernel_once(new_build->profile());
  }
  if (groups_code(by)) return compare_code_sizes(before, after, by, options);
  const Comparison comparison{before, after, diff(before, after)};
  show_one_architecture(old_build->side(), new_build->side(), comparison.changes);
  std::vector<KernelChange> shown;
  std::copy_if(comparison.changes.begin(), comparison.changes.end(), std::back_inserter(shown),
               [&](const KernelChange& change) { return options.all || change.is_listed(); });

  Page page = diff_page(comparison, shown, how.rows_shown(), how.folds_kokkos());
  append(page.verdict.lines,
         total_size_lines(code_copies(before.profile, before.rows), code_copies(after.profile, after.rows)));
  const LintResult found =
      after.lock == nullptr ? new_findings(before, after, comparison.changes, silenced) : LintResult();
  const std::vector<std::string> lines = new_finding_lines(found, std::min<std::size_t>(how.rows_shown(), 20));
  page.verdict.lines.insert(page.verdict.lines.begin(), lines.begin(), lines.end());
  if (!lines.empty()) page.verdict.tone = render::Tone::warning;
  if (options.steps.size() > 1) throw Error("--steps may be given once");
  std::vector<std::unique_ptr<StepChange>> steps;
  if (options.steps.empty()) steps = picked_changes(before, after);
  for (const std::string& region : options.steps) steps.push_back(required_change(before, after, region));
  const StepChange* const step = steps.empty() ? nullptr : steps.front().get();
  Gaps gaps = gaps_of_comparison(before, after, comparison.changes);
  gaps.add(found.gaps.only({&gap::lint_not_compared}));
  if (step != nullptr) {
    add_step_change(page.verdict, *step, how.rows_shown());
    gaps.add(gaps_of(*step));
  }
  const std::vector<LineChange> step_lines = step != nullptr ? step->lines : std::vector<LineChange>();
  const std::vector sides{&before, &after};
  const std::vector<MemberChangeRow> members = member_change_rows(shown);
  Destination destination(how.output);
  if (how.format == "html") {
    add_gaps(page, gaps);
    write_diff_html(destination.page_stream(),
                    html::document_of("diff", page, next_step(comparison, options), how.folds_kokkos()), comparison,
                    found, step);
  } else {
    const Footer footer{gaps, std::exchange(page.notices, {}), next_after_diff(after, shown, options)};
    write_page(
        destination, how, page, footer,
        {{"changes", render::RowTable(change_columns(), shown, how.rows_shown())},
         {"members", render::RowTable(member_change_columns(), members)},
         {"inputs", render::RowTable(side_columns(), sides)},
         {"findings", render::RowTable(render::columns_for<LintFinding>(member_finding_columns()), found.findings)},
         {"steps", render::RowTable(line_change_columns(), step_lines)},
         {"unchecked", gap_table(gaps)}});
  }
  destination.close();
  return exit_done;
}

}  // namespace

Command diff_command() {
  const auto own = std::make_shared<DiffOptions>();
  Presentation& how = own->how;
  return {"diff",
          "Show what grew, shrank or changed mechanism between two builds",
          {"kstat diff before.db after.db", "kstat diff main.db ./app --format markdown",
           "kstat diff main.db ./app --by template"},
          {{"OLD", "", "A lock, a database, a binary, or a folder of those two", &own->before},
           {"NEW", "", "The same, from after the change", &own->after},
           {"--all", "", "Also list the kernels that did not change", &own->all},
           {"--by",
            "WHAT",
            "What a row stands for; kernel by default. The others compare the size of the code",
            &how.by,
            {"kernel", "template", "file", "arch"}},
           {"--steps", "REGION", "Compare one entry of this region; kstat picks the time step by default", &own->steps},
           how.top_option(),
           how.kokkos_kernels_option(),
           how.all_gaps_option(),
           how.format_option({"table", "markdown", "csv", "json", "html"}),
           how.rules_option(),
           {"--target", "BUILD", "Against a lock, take NEW's sizes and mechanisms from this GPU build; may be repeated",
            &own->inputs.targets},
           own->inputs.arch_option(),
           own->inputs.all_kernels_option(),
           how.exceptions_option(),
           how.unified_memory_option(),
           how.output_option(),
           how.raw_option()},
          [=] { return run_diff(*own); }};
}

}  // namespace kstat
