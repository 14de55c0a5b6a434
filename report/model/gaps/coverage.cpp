#include "model/gaps/coverage.hpp"

#include <algorithm>

#include "classify/type_text.hpp"

namespace kstat {
namespace {

std::uint64_t sum_of(const Profile& profile, const char* name) {
  std::uint64_t sum = 0;
  for (const auto& [id, run] : profile.runs) {
    if (const auto found = run.notes.find(name); found != run.notes.end()) sum += found->second;
  }
  return sum;
}

// A run does not know its job's size, so only a gap below the highest rank shows.
bool is_incomplete(const Profile& profile) {
  std::set<std::uint32_t> ranks;
  for (const auto& [id, run] : profile.runs) {
    // A program with no Kokkos has no finalize to reach.
    const auto is_of_kokkos = [&](const Count& count) {
      const Site* const site = profile.site_of(profile.kernels.at(count.kernel));
      return site == nullptr || !site->is_outside_kokkos();
    };
    const bool had_kokkos = run.counts.empty() || std::any_of(run.counts.begin(), run.counts.end(), is_of_kokkos);
    if (run.ending == Ending::running || (run.ending == Ending::exited && had_kokkos)) return true;
    if (run.rank) ranks.insert(*run.rank);
  }
  const auto has = [&](const char* name) { return sum_of(profile, name) != 0; };
  return (!ranks.empty() && *ranks.rbegin() >= ranks.size()) || has(note::skipped_launches) ||
         has(note::launches_past_limit) || has(note::lost_events) || has(note::behind_tool);
}

std::set<SourceFile> source_files_of(const Profile& profile) {
  std::set<SourceFile> files;
  for (const auto& [id, run] : profile.runs) files.insert(run.source_files.begin(), run.source_files.end());
  return files;
}

// An optimiser can inline a host build's dispatch whole, and then only the file's name is left of its kernels.
void compare_files(const Side& side, const Side* baseline, Coverage& coverage) {
  const bool lists_unhooked = lists_unhooked_kernels(side.rows);
  const std::set<SourceFile> before = baseline != nullptr ? source_files_of(baseline->profile) : std::set<SourceFile>();
  for (const SourceFile& file : source_files_of(side.profile)) {
    if (file.is_hooked || before.count(file) != 0 || is_kokkos_source(file.name)) continue;
    if (before.count({file.name, true}) != 0) {
      coverage.files_that_lost_the_hook.insert(file.name);
    } else if (!lists_unhooked) {
      coverage.unhooked_files.insert(file.name);
    }
  }
}

}  // namespace

bool lists_unhooked_kernels(const std::vector<KernelRow>& rows) {
  return std::any_of(rows.begin(), rows.end(),
                     [](const KernelRow& row) { return row.site != nullptr && row.site->backend > Backend::host; });
}

Coverage coverage_of_inputs(const Side& side, const Side* baseline) {
  Coverage coverage;
  for (const Side* one : {&side, baseline}) {
    if (one != nullptr && is_incomplete(one->profile)) coverage.incomplete_inputs.insert(one->name);
  }
  for (const auto& [id, run] : side.profile.runs) {
    for (const auto& [name, value] : run.notes) {
      const std::string_view prefix = note::missing_library;
      if (starts_with(name, prefix)) coverage.missing_libraries.insert(name.substr(prefix.size()));
    }
  }
  coverage.unhooked = sum_of(side.profile, note::unhooked_kernels);
  compare_files(side, baseline, coverage);
  coverage.tuning = coverage_of_tuning(side.profile, side.rows);
  for (const KernelRow& row : side.rows) {
    coverage.without_partner += row.has_partner == false && !row.is_of_target && !row.is_kokkos_own() ? 1U : 0U;
  }
  if (baseline == nullptr) return coverage;
  coverage.never_hooked = std::min(coverage.unhooked, sum_of(baseline->profile, note::unhooked_kernels));
  coverage.unhooked -= coverage.never_hooked;
  return coverage;
}

}  // namespace kstat
