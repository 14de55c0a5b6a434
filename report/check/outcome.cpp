#include "check/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/remarks.hpp"
#include "diff/sentences.hpp"
#include "diff/toolchain.hpp"
#include "lint/sentences.hpp"
#include "model/columns/row_names.hpp"
#include "model/summary/heading.hpp"
#include "model/summary/notices.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::joined_with_and;

bool is_of_baseline(const CheckFinding& finding) {
  return finding.demand.change != nullptr || finding.kind == CheckKind::lint || finding.kind == CheckKind::steps;
}

std::vector<std::string> reasons_to_fail(const Criteria& criteria, const CheckResult& result) {
  std::set<const KernelRow*> worse;
  std::set<const KernelRow*> past_limit;
  std::uint64_t on_host = 0;
  std::vector<std::string> of_steps;
  for (const CheckFinding& one : result.findings) {
    if (!one.fails) continue;
    if (one.row != nullptr) (is_of_baseline(one) ? worse : past_limit).insert(one.row);
    if (one.row == nullptr && one.kind == CheckKind::lint) ++on_host;
    if (one.kind == CheckKind::steps && !one.is_consequence) of_steps.push_back(one.message);
  }
  const auto are = [](std::size_t count) { return counted(count, "kernel") + (count == 1 ? " is" : " are"); };
  std::vector<std::string> reasons;
  if (!worse.empty()) reasons.push_back(fmt::format("{} worse than in {}", are(worse.size()), criteria.baseline->name));
  if (!past_limit.empty()) {
    reasons.push_back(criteria.baseline != nullptr ? are(past_limit.size()) + " past a limit"
                                                   : fmt::format("{} of {}", render::grouped(past_limit.size()),
                                                                 counted(result.checked.size(), "kernel")));
  }
  if (on_host != 0) reasons.push_back("host code has " + counted(on_host, "new error"));
  append(reasons, of_steps);
  for (const Gap& gap : result.gaps.all()) {
    if (gap.kind->severity == Severity::error) reasons.push_back(gap.text());
  }
  if (reasons.empty())
    reasons.push_back(counted(result.checked.size(), "kernel") + " passed, but --strict needs everything checked");
  return reasons;
}

std::string what_passed(const Criteria& criteria, const CheckResult& result) {
  std::vector<std::string> subjects;
  if (!result.checked.empty()) subjects.push_back(counted(result.checked.size(), "kernel"));
  if (result.kinds.count(CheckKind::steps) != 0) subjects.emplace_back("the time step");
  std::vector<std::string> kinds;
  kinds.reserve(result.kinds.size());
  for (const CheckKind kind : result.kinds) kinds.emplace_back(word(kind));
  return joined_with_and(subjects) + " checked" +
         (kinds.empty() ? "" : fmt::format(" against {}, for {}", criteria.baseline->name, joined_with_and(kinds)));
}

// Another compiler or Kokkos changes figures that no edit touched, so the reader must know that first.
std::string verdict_of(const Side& side, const Criteria& criteria, const CheckResult& result) {
  std::vector<std::string> parts =
      result.passes() ? std::vector{what_passed(criteria, result)} : reasons_to_fail(criteria, result);
  if (const std::string change = criteria.baseline != nullptr ? toolchain_change(*criteria.baseline, side) : "";
      !change.empty())
    parts.insert(parts.begin(), change);
  const auto is_warning = [](const Finding& one) { return one.severity == Severity::warning; };
  if (const auto warnings = std::count_if(result.findings.begin(), result.findings.end(), is_warning); warnings != 0)
    parts.push_back(counted(static_cast<std::uint64_t>(warnings), "warning"));
  return fmt::format("{}: {}.", result.passes() ? "Passed" : "Failed", fmt::join(parts, "; "));
}

void add_details(CheckFinding& fault) {
  if (const std::string_view old_name = fault.guessed_match(); !old_name.empty() && old_name != fault.row->name)
    fault.details.push_back(fmt::format("may have been {}", render::elided(old_name, 200)));
  if (fault.kind == CheckKind::mechanism && fault.demand.change != nullptr)
    append(fault.details, member_lines(*fault.demand.change));
  if (fault.kind != CheckKind::mechanism || !fault.details.empty() || fault.row == nullptr ||
      fault.row->layout == nullptr)
    return;
  const std::vector<Member>& members = fault.row->layout->members;
  const auto largest = std::max_element(members.begin(), members.end(),
                                        [](const Member& a, const Member& b) { return a.size < b.size; });
  if (largest != members.end() && !largest->name.empty() && !largest->is_base)
    fault.details.push_back(
        fmt::format("its largest member is {}, with {}", largest->name, counted(largest->size, "byte")));
}

// The instances of a template, and a library's kernel in each program that links it, share one fault.
std::vector<CheckFinding> distinct_faults(const Side& side, const std::vector<CheckFinding>& findings) {
  std::vector<CheckFinding> faults;
  std::vector<std::vector<std::string>> others;
  std::map<std::tuple<std::string_view, Severity, std::string, std::optional<std::uint64_t>, std::string>, std::size_t>
      places;
  for (const CheckFinding& finding : findings) {
    if (finding.is_consequence) {
      append(faults.back().details, finding.details);
      continue;
    }
    const auto [file, line] = source_of(finding);
    const std::string name = finding.row != nullptr ? finding.row->name : "";
    const std::string rest = line && finding.row != nullptr ? finding.member : name + '\n' + finding.message;
    const auto [place, is_new] = places.try_emplace({finding.rule, finding.severity, file, line, rest}, faults.size());
    if (is_new) {
      add_details(faults.emplace_back(finding));
      others.emplace_back();
    } else if (finding.row != nullptr && name != faults[place->second].row->name) {
      std::vector<std::string>& names = others[place->second];
      if (std::find(names.begin(), names.end(), render::elided(name, 60)) == names.end())
        names.push_back(render::elided(name, 60));
    }
  }
  std::vector<const KernelRow*> rows;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    if (!others[i].empty()) faults[i].details.push_back("also in " + render::some_names(others[i]));
    if (faults[i].row != nullptr) rows.push_back(faults[i].row);
  }
  const std::vector<std::string> names = distinct_names(rows, side.rows);
  auto name = names.begin();
  for (CheckFinding& fault : faults) fault.name = fault.row != nullptr ? *name++ : "";
  return faults;
}

// A gap that fails is a fault.
void add_gaps(const CheckResult& result, Outcome& outcome) {
  auto place =
      std::find_if(outcome.faults.begin(), outcome.faults.end(), [](const Finding& one) { return !one.fails; });
  const std::vector<CheckFinding> all = as_findings<CheckFinding>(result.gaps, result.strict);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].fails) {
      outcome.gaps.add(result.gaps.all()[i]);
      continue;
    }
    place = outcome.faults.insert(place, all[i]);
    if (place->severity != Severity::error) place->message.insert(0, "Not checked: ");
    (place++)->details = result.gaps.all()[i].details;
  }
}

std::string reason_to_accept(const Criteria& criteria, const CheckResult& result, bool has_improvement) {
  if (criteria.baseline == nullptr) return {};
  const auto is_acceptable = [](const CheckFinding& one) {
    return one.fails && is_of_baseline(one) && one.kind != CheckKind::lint;
  };
  const auto is_past_limit = [](const CheckFinding& one) { return one.fails && !is_of_baseline(one); };
  if (std::any_of(result.findings.begin(), result.findings.end(), is_past_limit)) return {};
  if (std::any_of(result.findings.begin(), result.findings.end(), is_acceptable)) return "If this is intended";
  return has_improvement && result.passes() ? "To lock in what got better" : "";
}

}  // namespace

std::string fault_text(const CheckFinding& fault) {
  const std::string_view criterion = fault.demand.criterion;
  const bool is_budget = !criterion.empty() && !is_of_baseline(fault) && criterion.substr(0, 2) != "--";
  return is_budget ? fmt::format("{} ({})", fault.message, criterion) : fault.message;
}

Outcome outcome_of(const Side& side, const Criteria& criteria, const CheckResult& result, bool has_all_gaps) {
  Remarks remarks = remarks_of(result);
  Outcome outcome{.verdict = verdict_of(side, criteria, result),
                  .faults = distinct_faults(side, result.findings),
                  .remarks = std::move(remarks.lines),
                  .gaps = {},
                  .reason_to_accept = reason_to_accept(criteria, result, remarks.has_improvement)};
  if (criteria.baseline == nullptr) append(outcome.remarks, lint_summary(lint(side.profile, side.rows, criteria.lint)));
  std::string input = "Input: " + named_heading(side);
  if (result.archs.size() > 1) input += fmt::format("; resources were checked on {}", fmt::join(result.archs, ", "));
  const auto on_host = std::count_if(side.rows.begin(), side.rows.end(),
                                     [](const KernelRow& row) { return row.placement.mechanism == Mechanism::host; });
  if (on_host != 0) input += "; left out: " + counted(static_cast<std::uint64_t>(on_host), "kernel") + " for the host";
  outcome.remarks.push_back(input + '.');
  if (has_all_gaps) append(outcome.remarks, notices(side.profile, side.rows));
  add_gaps(result, outcome);
  const bool is_clean = outcome.faults.empty() && outcome.gaps.empty();
  outcome.tone = !result.passes() ? render::Tone::warning : (is_clean ? render::Tone::good : render::Tone::plain);
  return outcome;
}

}  // namespace kstat
