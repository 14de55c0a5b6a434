#include "check/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diff/sentences.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/columns/row_names.hpp"
#include "model/gaps/sentences.hpp"
#include "model/rows/foreign.hpp"
#include "model/summary/heading.hpp"
#include "model/summary/notices.hpp"
#include "render/units.hpp"
#include "steps/change_sentences.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using render::TextTable;
using render::Tone;

TextTable table_of(const Side& side, const std::vector<CheckFinding>& findings, std::size_t top) {
  const bool has_kokkos = !are_all_foreign(side.rows);
  TextTable table({{has_kokkos ? "FUNCTOR" : "ARGUMENTS", right, true},
                   {"CLOSURE"},
                   {"MECHANISM", left},
                   {"PROBLEM", left},
                   {"RULE", left, true},
                   {"KERNEL"}});
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) shown.push_back(findings[i].row);
  const std::vector<std::string> names = distinct_names(shown, side.rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const CheckFinding& finding = findings[i];
    const KernelRow& row = *finding.row;
    const std::string_view criterion = finding.demand.criterion;
    table.add({grouped(row.site != nullptr ? row.site->functor_size : std::nullopt),
               has_kokkos ? closure_text(row.placement) : "", has_kokkos ? mechanism_text(row.placement) : "",
               finding.message, std::string(criterion.empty() ? finding.rule : criterion), names[i]},
              finding.fails ? Tone::warning : Tone::plain);
    if (source_of(finding).line) table.add_line("  at " + source_text(finding));
    if (finding.demand.change == nullptr) continue;
    if (const std::string_view old_name = finding.guessed_match(); !old_name.empty() && old_name != row.name)
      table.add_line(fmt::format("  may have been {}", old_name));
    for (const std::string& line : member_lines(*finding.demand.change)) table.add_line("  " + line);
  }
  if (findings.size() > top) table.add_line(render::others_row(findings.size() - top));
  return table;
}

// One line, since that may be all that a reader of a CI log sees.
Verdict verdict_of(const CheckResult& result, bool checks_steps) {
  const std::string checked = counted(result.checked, "kernel");
  std::string line = "Passed: " + checked + (checks_steps ? " and the time step" : "") + " checked.";
  std::vector<std::string> faults;
  if (result.failed != 0) faults.push_back(fmt::format("{} of {}", grouped(result.failed), checked));
  for (const Finding& gain : result.gains) faults.push_back(gain.message);
  for (const Gap& gap : result.gaps.all()) {
    if (gap.kind->severity == Severity::error) faults.push_back(gap.text());
  }
  if (!faults.empty()) {
    line = fmt::format("Failed: {}.", fmt::join(faults, "; "));
  } else if (!result.passes()) {
    line = "Failed: " + checked + " passed, but --strict needs everything checked.";
  }
  if (result.slow != 0) line += ' ' + counted(result.slow, "warning") + " of slow code.";
  const std::string gaps = not_checked(result.gaps);
  if (!gaps.empty()) line += ' ' + gaps;
  return {!result.passes() ? Tone::warning : (gaps.empty() && result.slow == 0 ? Tone::good : Tone::plain), {line}};
}

}  // namespace

Page check_page(const Side& side, const CheckResult& result, const std::vector<const StepChange*>& steps,
                std::size_t top) {
  Page page{{named_heading(side)},
            verdict_of(result, !steps.empty()),
            table_of(side, result.findings, top),
            notices(side.profile, side.rows)};
  for (const StepChange* change : steps) add_step_change(page.verdict, *change, top);
  const auto say_once = [&](std::string_view line) {
    const bool is_said = std::find(page.notices.begin(), page.notices.end(), line) != page.notices.end();
    if (!line.empty() && !is_said) page.notices.emplace_back(line);
  };
  if (result.archs.size() > 1) say_once(fmt::format("Resources were checked on {}.", fmt::join(result.archs, ", ")));
  for (const CheckFinding& finding : result.findings) {
    if (!finding.guessed_match().empty()) say_once(guess_notice);
    // The table names a rule that has no criterion, and its remedy says nothing else of what it is for.
    say_once(finding.demand.criterion.empty() ? fmt::format("{}: {}", finding.rule, finding.remedy)
                                              : std::string(finding.remedy));
  }
  for (const Finding& gain : result.gains) say_once(gain.remedy);
  append(page.notices, gap_notices(result.gaps));
  return page;
}

}  // namespace kstat
