#include "model/tuning/tuning_coverage.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <map>

#include "classify/type_text.hpp"

namespace kstat {

TuningCoverage coverage_of_tuning(const Profile& profile, const std::vector<KernelRow>& rows) {
  std::map<std::string, std::uint64_t> notes;
  for (const auto& [id, run] : profile.runs) {
    for (const auto& [name, value] : run.notes) notes[name] = std::max(notes[name], value);
  }
  TuningCoverage tuning;
  tuning.faults = faults_of_tuning(profile, rows, notes);
  for (const auto& [name, value] : notes) {
    const std::string_view prefix = note::tuning_rule;
    if (name == note::tuning_threshold) tuning.threshold = value;
    if (name == note::differently_tuned_files) tuning.differing_files = value;
    if (name == note::split_kernels) tuning.split_kernels = value;
    if (!starts_with(name, prefix)) continue;
    ++tuning.rules;
    const std::string rule = "KSTAT_RULE(" + name.substr(prefix.size()) + ')';
    if (value == static_cast<std::uint64_t>(RuleFate::fits_nothing)) tuning.unfitting_rules.insert(rule);
    if (value == static_cast<std::uint64_t>(RuleFate::ignored)) tuning.ignored_rules.insert(rule);
  }
  for (const KernelRow& row : rows) {
    // A kernel of the run that found no partner says nothing of the target's build.
    if (row.site == nullptr || (row.has_partner == false && !row.is_of_target)) continue;
    tuning.is_idle = tuning.is_idle || row.site->has_flag(KSTAT_FLAG_TUNING_IDLE);
    tuning.is_unread =
        tuning.is_unread || (row.site->has_flag(KSTAT_FLAG_TUNING) && notes.count(note::tuned_files) == 0);
  }
  return tuning;
}

}  // namespace kstat
