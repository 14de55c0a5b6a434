#include "lint/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classify/type_text.hpp"
#include "lint/rules.hpp"
#include "lint/sentences.hpp"
#include "model/gaps/kinds.hpp"
#include "model/names/stable_names.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_undecided_shown = 3;

// From the gravest.
constexpr std::array<std::string_view, 3> levels{"error", "warning", "harmless"};
// Of a host function that may have had the finding.
constexpr std::string_view perhaps = "perhaps";

std::string entry(std::string_view level, std::string_view rule, const std::string& subject) {
  return subject.empty() || level == levels.back() ? fmt::format("{}:{}", level, rule)
                                                   : fmt::format("{}:{}:{}", level, rule, subject);
}

std::string function_name(const std::string& function) { return stable_name(parse_type(function)); }

// A finding in host code goes by its function.
std::string subject_of(const LintFinding& finding) {
  return finding.row != nullptr ? printable(finding.member.value_or("")) : function_name(finding.name);
}

std::size_t level_of(const LintFinding& finding) {
  return finding.severity == Severity::error ? 0 : (finding.is_harmless ? 2 : 1);
}

bool has(const LintRecord& record, const LintFinding& finding) {
  const std::string subject = subject_of(finding);
  return std::any_of(
      levels.begin(), levels.begin() + static_cast<std::ptrdiff_t>(level_of(finding)) + 1,
      [&](std::string_view level) { return record.findings.count(entry(level, finding.rule, subject)); });
}

// Whether the baseline had a gap that hides findings of this rule, and the input has not.
bool could_not_show(const LintRecord& record, const LintFinding& finding, const LintResult& now) {
  if (record.findings.count(entry(perhaps, finding.rule, subject_of(finding))) != 0) return true;
  const auto& table = blind_spots();
  return std::any_of(table.begin(), table.end(), [&](const BlindSpot& spot) {
    return record.unseen.count(std::string(spot.gap->name)) != 0 && spot.hides(finding.rule) &&
           now.unseen.count({finding.row, spot.gap}) == 0;
  });
}

// By the new kernel.
using Partners = std::multimap<const KernelRow*, const KernelChange*>;

using Entries = std::set<std::pair<const KernelRow*, std::string>>;

// The baseline's entries that no finding of the same kernel has now, by that kernel.
Entries vanished_entries(LintRecords& records, const Partners& partners, const LintResult& result) {
  Entries now;
  for (const LintFinding& one : result.findings)
    now.emplace(one.row, entry(levels.at(level_of(one)), one.rule, subject_of(one)));
  Entries vanished;
  for (const auto& [row, change] : partners) {
    if ((row != nullptr && change->before == nullptr) || change->guessed) continue;
    for (const std::string& old : records[change->before].findings) {
      if (now.count({row, old}) == 0) vanished.emplace(row, old);
    }
  }
  return vanished;
}

// A member or a host function may have a new name. Each vanished entry excuses one finding of its rule.
bool take_renamed(Entries& vanished, const LintFinding& finding) {
  const std::string start = fmt::format("{}:{}:", levels.at(level_of(finding)), finding.rule);
  const auto found = vanished.lower_bound({finding.row, start});
  if (found == vanished.end() || found->first != finding.row || !starts_with(found->second, start)) return false;
  vanished.erase(found);
  return true;
}

// What the baseline has and the input has not: errors, and the sight of a kernel's captures.
void count_losses(LintRecords& records, const Partners& partners, const Entries& vanished, LintResult& result) {
  std::set<const KernelRow*> less_seen;
  for (const auto& [row, change] : partners) {
    if (row != nullptr && (change->before == nullptr || change->before->placement.mechanism == Mechanism::host))
      continue;
    for (const BlindSpot& spot : blind_spots()) {
      if (result.unseen.count({row, spot.gap}) == 0 ||
          records[change->before].unseen.count(std::string(spot.gap->name)) != 0)
        continue;
      less_seen.insert(row);
      result.lost_captures += spot.gap == &gap::no_debug_info ? 1U : 0U;
    }
  }
  for (const auto& [row, old] : vanished)
    result.mended_errors +=
        result.excepted == 0 && less_seen.count(row) == 0 && starts_with(old, levels.front()) ? 1U : 0U;
}

}  // namespace

LintRecords lint_records(const Side& side) {
  LintRecords records;
  if (side.lock != nullptr) {
    records[nullptr] = side.lock->host_code;
    for (const KernelRow& row : side.rows) records[&row] = row.locked->lint;
    return records;
  }
  const LintResult result = lint(side.profile, side.rows, {.notes_unseen = true});
  for (const LintFinding& one : result.findings)
    records[one.row].findings.insert(entry(levels.at(level_of(one)), one.rule, subject_of(one)));
  for (const auto& [row, gap] : result.unseen) records[row].unseen.emplace(gap->name);
  const Gaps unsure = result.gaps.only({&gap::unseen_callers});
  for (const Gap& gap : unsure.all()) {
    for (const std::string& name : gap.names)
      records[nullptr].findings.insert(entry(perhaps, view_on_host_rule.name, function_name(name)));
  }
  return records;
}

LintResult new_findings(const Side& before, const Side& after, const std::vector<KernelChange>& changes,
                        LintOptions options) {
  options.notes_unseen = true;
  LintResult result = lint(after.profile, after.rows, options);
  LintRecords records = lint_records(before);
  const KernelChange host_code;
  Partners partners{{nullptr, &host_code}};
  for (const KernelChange& change : changes) {
    if (change.after != nullptr) partners.emplace(change.after, &change);
  }
  Entries vanished = vanished_entries(records, partners, result);
  std::vector<LintFinding> kept;
  Gap undecided{.kind = &gap::lint_not_compared};
  for (LintFinding& finding : result.findings) {
    bool is_old = false;
    bool is_undecided = false;
    for (auto [partner, end] = partners.equal_range(finding.row); partner != end; ++partner) {
      const KernelChange& change = *partner->second;
      if (finding.row != nullptr && change.before == nullptr) {
        is_undecided = change.change == Change::unknown;
        continue;
      }
      is_old = is_old || (!change.guessed && has(records[change.before], finding));
      is_undecided = is_undecided || could_not_show(records[change.before], finding, result);
    }
    if (is_old || take_renamed(vanished, finding)) {
      ++result.in_baseline;
    } else if (!is_undecided) {
      kept.push_back(std::move(finding));
    } else if (!finding.is_harmless && ++undecided.count <= most_undecided_shown) {
      undecided.details.push_back(finding_line(finding));
    }
  }
  result.findings = std::move(kept);
  result.gaps.add(undecided);
  count_losses(records, partners, vanished, result);
  return result;
}

}  // namespace kstat
