#include <algorithm>
#include <tuple>

#include "check/rules.hpp"
#include "model/findings/slow_code.hpp"
#include "model/gaps/kinds.hpp"

namespace kstat {
namespace {

// A kernel has one finding of each rule, for the newest architecture that has the fault. With a change, it is an error.
void add_once(std::vector<Finding> found, const DeviceCode& code, const KernelChange* change,
              std::vector<CheckFinding>& all) {
  for (Finding& finding : found) {
    const auto is_of_other_kernel = [&](const CheckFinding& one) { return one.row != finding.row; };
    const auto has_rule = [&](const CheckFinding& one) { return one.rule == finding.rule; };
    if (std::any_of(all.rbegin(), std::find_if(all.rbegin(), all.rend(), is_of_other_kernel), has_rule)) continue;
    finding.message += " on " + code.arch;
    if (change != nullptr) {
      finding.message += change->guessed ? ", and had none; the match is a guess" : ", and had none";
      finding.severity = Severity::error;
      finding.fails = true;
    }
    const Demand demand{.row = finding.row, .criterion = change != nullptr ? "--baseline" : "", .change = change};
    all.push_back({std::move(finding), demand, &code, CheckKind::code});
    soften_if_renamed(all.back());
  }
}

void add_warnings(const KernelRow& row, std::vector<CheckFinding>& all) {
  for (const DeviceCode& code : row.compiled) add_once(slow_code(row, code), code, nullptr, all);
}

void add_sorted(std::vector<CheckFinding> found, std::vector<CheckFinding>& findings) {
  std::stable_sort(found.begin(), found.end(), [](const CheckFinding& a, const CheckFinding& b) {
    return std::tie(a.rule, a.row->name) < std::tie(b.rule, b.row->name);
  });
  findings.insert(findings.end(), found.begin(), found.end());
}

}  // namespace

void warn_of_slow_code(const Side& side, std::vector<CheckFinding>& findings) {
  std::vector<CheckFinding> found;
  for (const KernelRow& row : side.rows) add_warnings(row, found);
  add_sorted(std::move(found), findings);
}

void check_slow_code(const std::vector<KernelChange>& changes, std::vector<CheckFinding>& findings, Gaps& gaps) {
  std::vector<CheckFinding> found;
  for (const KernelChange& change : changes) {
    if (change.after == nullptr || change.after->is_kokkos_own()) continue;
    const KernelRow& row = *change.after;
    if (change.split_from != nullptr) {
      for (const auto& [before, after] : guessed_change(*change.split_from, row).codes)
        add_once(new_slow_code(row, *after, *before), *after, nullptr, found);
    } else if (change.change == Change::added) {
      add_warnings(row, found);
    }
    bool was_undecoded = false;
    for (const auto& [before, after] : change.codes) {
      add_once(new_slow_code(row, *after, *before), *after, &change, found);
      was_undecoded = was_undecoded || (after->counts && !before->counts);
    }
    if (was_undecoded) gaps.add(gap::undecoded_baseline);
  }
  add_sorted(std::move(found), findings);
}

}  // namespace kstat
