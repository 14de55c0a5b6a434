#include "check/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diff/sentences.hpp"
#include "list/tables.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "model/names/spelling.hpp"
#include "model/summary/notices.hpp"
#include "render/units.hpp"
#include "steps/change_sentences.hpp"

namespace kstat {
namespace {

using render::counted;
using render::grouped;
using render::TextTable;
using render::Tone;

TextTable table_of(const Side& side, const std::vector<Finding>& findings, std::size_t top) {
  TextTable table({{"FUNCTOR", right, true},
                   {"CLOSURE"},
                   {"MECHANISM", left},
                   {"PROBLEM", left},
                   {"RULE", left, true},
                   {"KERNEL"}});
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) shown.push_back(findings[i].subject.row);
  const std::vector<std::string> names = distinct_names(shown, side.rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Finding& finding = findings[i];
    const KernelRow& row = *finding.subject.row;
    table.add({grouped(row.site != nullptr ? row.site->functor_size : std::nullopt), closure_text(row.placement),
               mechanism_text(row.placement), finding.sentence(), std::string(finding.subject.criterion), names[i]},
              finding.fails ? Tone::warning : Tone::plain);
    if (row.layout != nullptr && row.layout->line) {
      table.add({"", "", "", "", "", fmt::format("  at {}:{}", without_folder(row.layout->file), *row.layout->line)});
    }
    if (finding.subject.change == nullptr) continue;
    if (const std::string_view old_name = guessed_match(finding); !old_name.empty() && old_name != row.name)
      table.add({"", "", "", "", "", fmt::format("  may have been {}", old_name)});
    for (const std::string& line : member_lines(*finding.subject.change)) table.add({"", "", "", "", "", "  " + line});
  }
  if (findings.size() > top) table.add({"", "", "", "", "", '[' + counted(findings.size() - top, "other") + ']'});
  return table;
}

// One line, since that may be all that a reader of a CI log sees.
Verdict verdict_of(const CheckResult& result, bool checks_steps) {
  const std::string checked = counted(result.checked, "kernel");
  std::string line = "Passed: " + checked + (checks_steps ? " and the time step" : "") + " checked.";
  std::vector<std::string> faults;
  if (result.failed != 0) faults.push_back(fmt::format("{} of {}", grouped(result.failed), checked));
  for (const Finding& gain : result.gains) faults.push_back(gain.sentence());
  std::vector<std::string> gaps;
  for (const Finding& gap : result.gaps) (gap.severity == Severity::error ? faults : gaps).push_back(gap.sentence());
  if (!faults.empty()) {
    line = fmt::format("Failed: {}.", fmt::join(faults, "; "));
  } else if (!result.passes()) {
    line = "Failed: " + checked + " passed, but --strict needs everything checked.";
  }
  if (!gaps.empty()) line += fmt::format(" Not checked: {}.", fmt::join(gaps, "; "));
  return {!result.passes() ? Tone::warning : (gaps.empty() ? Tone::good : Tone::plain), {line}};
}

}  // namespace

std::string_view guessed_match(const Finding& finding) {
  const KernelChange* const change = finding.subject.change;
  return change != nullptr && change->guessed ? std::string_view(change->before->name) : std::string_view();
}

Page check_page(const Side& side, const CheckResult& result, const std::vector<const StepChange*>& steps,
                std::size_t top) {
  Page page{{fmt::format("{} ({})", side.name, heading(side.profile, side.rows))},
            verdict_of(result, !steps.empty()),
            table_of(side, result.findings, top),
            notices(side.profile, side.rows)};
  for (const StepChange* change : steps) add_step_change(page.verdict, *change, top);
  const auto say_once = [&](std::string_view line) {
    const bool is_said = std::find(page.notices.begin(), page.notices.end(), line) != page.notices.end();
    if (!line.empty() && !is_said) page.notices.emplace_back(line);
  };
  if (result.archs.size() > 1) say_once(fmt::format("Resources were checked on {}.", fmt::join(result.archs, ", ")));
  for (const Finding& finding : result.findings) {
    if (!guessed_match(finding).empty()) say_once(guess_notice);
    say_once(finding.kind->remedy);
  }
  for (const Finding& gain : result.gains) say_once(gain.kind->remedy);
  for (const Finding& gap : result.gaps) say_once(gap.kind->remedy);
  return page;
}

}  // namespace kstat
