#include "profile/merge.hpp"

#include <tuple>

namespace kstat {
namespace {

// Orders two snapshots of one run. For two scans of copies of one binary, the names break the tie.
auto lateness(const Run& run) {
  return std::tie(run.duration_ns, run.ending, run.start_ns, run.first_format, run.program, run.executable.path,
                  run.host);
}

void merge_sites(Profile& into, Profile& from) {
  for (auto& [id, site] : from.sites) {
    const auto [entry, is_new] = into.sites.try_emplace(id, std::move(site));  // It moves only a new one.
    if (is_new) continue;
    // Equal IDs mean equal records, but the module may have been copied or rebuilt. What was read from a binary holds
    // for that build alone.
    Site& kept = entry->second;
    const int order = site.module.build_id.compare(kept.module.build_id);
    if (order != 0) {
      Profile& other_build = order < 0 ? into : from;
      other_build.layouts.erase(id);
      other_build.device_code.erase(id);
    }
    if (order < 0 || (order == 0 && site.linkage.fields() > kept.linkage.fields())) {
      kept.linkage = std::move(site.linkage);
      kept.mechanism = site.mechanism;  // A symbol may have given what the record lacks.
      kept.untuned_mechanism = site.untuned_mechanism;
      kept.flags = site.flags;
      kept.closure_size = site.closure_size;
      kept.closure_min = site.closure_min;
      kept.closure_max = site.closure_max;
    }
    if (order < 0 || (order == 0 && site.module.path < kept.module.path)) kept.module = std::move(site.module);
  }
}

}  // namespace

std::size_t merge(Profile& into, Profile from) {
  if (into.sites.empty() && into.kernels.empty() && into.runs.empty()) {
    into = std::move(from);
    return 0;
  }
  for (auto& [id, kernel] : from.kernels) into.kernels.try_emplace(id, std::move(kernel));

  merge_sites(into, from);
  // std::map::merge leaves in `from` the entries that `into` already has.
  into.runs.merge(from.runs);
  into.layouts.merge(from.layouts);
  for (auto& [id, layout] : from.layouts) {
    Layout& kept = into.layouts.at(id);
    if (layout.fields() > kept.fields()) kept = std::move(layout);
  }
  into.device_code.merge(from.device_code);
  for (auto& [id, code] : from.device_code) {
    std::vector<DeviceCode>& kept = into.device_code.at(id);
    if (kept < code) kept = std::move(code);
  }
  for (auto& [id, run] : from.runs) {
    Run& kept = into.runs.at(id);
    if (lateness(run) > lateness(kept)) kept = std::move(run);
  }
  return from.runs.size();
}

}  // namespace kstat
