#include <algorithm>
#include <tuple>

#include "check/rules.hpp"
#include "model/findings/slow_code.hpp"

namespace kstat {
namespace {

// A kernel has one warning of each rule, for the newest architecture that has the fault.
void add_once(std::vector<Finding> found, const DeviceCode& code, std::vector<CheckFinding>& warnings) {
  for (Finding& finding : found) {
    const auto is_of_other_kernel = [&](const CheckFinding& one) { return one.row != finding.row; };
    const auto has_rule = [&](const CheckFinding& one) { return one.rule == finding.rule; };
    if (std::any_of(warnings.rbegin(), std::find_if(warnings.rbegin(), warnings.rend(), is_of_other_kernel), has_rule))
      continue;
    finding.message += " on " + code.arch;
    const Demand demand{.row = finding.row};
    warnings.push_back({std::move(finding), demand, &code});
  }
}

void add_all(const KernelRow& row, std::vector<CheckFinding>& warnings) {
  for (const DeviceCode& code : row.compiled) add_once(slow_code(row, code), code, warnings);
}

void add_new(const KernelChange& change, std::vector<CheckFinding>& warnings) {
  for (const auto& [before, after] : change.codes)
    add_once(new_slow_code(*change.after, *after, *before), *after, warnings);
}

}  // namespace

std::vector<CheckFinding> slow_code_warnings(const Side& side, const std::vector<KernelChange>* changes) {
  std::vector<CheckFinding> warnings;
  if (changes == nullptr) {
    for (const KernelRow& row : side.rows) add_all(row, warnings);
  } else {
    for (const KernelChange& change : *changes) {
      if (change.after == nullptr) continue;
      if (change.split_from != nullptr) {
        add_new(guessed_change(*change.split_from, *change.after), warnings);
      } else if (change.change == Change::added) {
        add_all(*change.after, warnings);
      } else {
        add_new(change, warnings);
      }
    }
  }
  std::stable_sort(warnings.begin(), warnings.end(), [](const CheckFinding& a, const CheckFinding& b) {
    return std::tie(a.rule, a.row->name) < std::tie(b.rule, b.row->name);
  });
  return warnings;
}

}  // namespace kstat
