#include "views/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/spelling.hpp"
#include "render/units.hpp"
#include "views/diff.hpp"
#include "views/notices.hpp"
#include "views/tables.hpp"

namespace kstat::views {
namespace {

using render::counted;
using render::grouped;
using render::TextTable;
using render::Tone;

std::string problem(const Finding& finding) {
  const std::string_view allowed = word(finding.limits.mechanism.value_or(Mechanism::unknown));
  switch (finding.fault) {
    case Fault::worse:
      return fmt::format("was {}", allowed);
    case Fault::slow_and_new:
      return "new, and no argument";
    case Fault::mechanism:
      return fmt::format("worse than {}", allowed);
    case Fault::closure_size:
      return "closure over " + grouped(finding.limits.closure_size);
    case Fault::functor_size:
      return "functor over " + grouped(finding.limits.functor_size);
    case Fault::unknown_size:
      return finding.row->site != nullptr ? "size not known" : "not hooked";
    default:
      return "passes, but borderline";
  }
}

TextTable table_of(const Side& side, const std::vector<Finding>& findings, std::size_t top) {
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"FUNCTOR", TextTable::Align::right, true},
                   {"CLOSURE"},
                   {"MECHANISM", left},
                   {"PROBLEM", left},
                   {"RULE", left, true},
                   {"KERNEL"}});
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) shown.push_back(findings[i].row);
  const std::vector<std::string> names = distinct_names(shown, side.rows);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Finding& finding = findings[i];
    const KernelRow& row = *finding.row;
    const bool is_guess = finding.change != nullptr && finding.change->guessed;
    table.add({grouped(row.site != nullptr ? row.site->functor_size : std::nullopt),
               grouped(row.placement.closure_size), mechanism_text(row.placement),
               problem(finding) + (is_guess ? "?" : ""), std::string(finding.criterion), names[i]},
              finding.fails() ? Tone::warning : Tone::plain);
    if (const Layout* const layout = side.profile.layout_of(*row.kernel); layout != nullptr && layout->line) {
      table.add({"", "", "", "", "", fmt::format("  at {}:{}", without_folder(layout->file), *layout->line)});
    }
    if (finding.change == nullptr) continue;
    for (const std::string& line : member_lines(*finding.change)) table.add({"", "", "", "", "", "  " + line});
  }
  if (findings.size() > top) table.add({"", "", "", "", "", '[' + counted(findings.size() - top, "other") + ']'});
  return table;
}

}  // namespace

Page check_page(const Side& side, const CheckResult& result, std::size_t top) {
  const std::string checked = counted(result.checked, "kernel");
  Page page{{fmt::format("{} ({})", side.name, heading(side.profile, side.rows))},
            result.failed == 0
                ? Verdict{Tone::good, {"Passed: " + checked + " checked."}}
                : Verdict{Tone::warning, {fmt::format("Failed: {} of {}.", grouped(result.failed), checked)}},
            table_of(side, result.findings, top),
            notices(side.profile, side.rows)};
  const bool is_scan = std::none_of(side.rows.begin(), side.rows.end(),
                                    [](const KernelRow& row) { return row.kernel->label.has_value(); });
  for (const BudgetLine* line : result.unused_lines) {
    page.notices.push_back(fmt::format("{}: '{}' was not the first match of any kernel{}.", line->place, line->pattern,
                                       is_scan ? "; a scan has no labels, so name a function, functor or file" : ""));
  }
  if (result.gone != 0) {
    page.notices.push_back(counted(result.gone, "kernel") +
                           " of the baseline had no match here: removed, not launched, or compiled without the hook.");
  }
  if (std::any_of(result.findings.begin(), result.findings.end(),
                  [](const Finding& finding) { return finding.change != nullptr && finding.change->guessed; })) {
    page.notices.emplace_back(guess_notice);
  }
  const auto is_new = [](const Finding& finding) { return finding.fault == Fault::slow_and_new; };
  if (std::any_of(result.findings.begin(), result.findings.end(), is_new)) {
    page.notices.emplace_back("--allow-new lets a kernel that is not in the baseline take any mechanism.");
  }
  return page;
}

}  // namespace kstat::views
