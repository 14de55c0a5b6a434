#include "store/merge.hpp"

#include <tuple>

namespace kstat {
namespace {

// The names settle it between two scans of copies of one binary.
auto lateness(const Run& run) {
  return std::tie(run.duration_ns, run.ending, run.start_ns, run.program, run.executable.path, run.host);
}

}  // namespace

std::size_t merge(Profile& into, Profile from) {
  if (into.sites.empty() && into.kernels.empty() && into.runs.empty()) {
    into = std::move(from);
    return 0;
  }
  for (auto& [id, kernel] : from.kernels) into.kernels.try_emplace(id, std::move(kernel));

  // Equal IDs mean equal facts, but the module may have been copied or rebuilt. A layout holds for its own build alone.
  for (auto& [id, site] : from.sites) {
    const auto [entry, is_new] = into.sites.try_emplace(id, std::move(site));  // It moves only a new one.
    if (is_new) continue;
    Module& kept = entry->second.module;
    if (site.module.build_id != kept.build_id) (site.module.build_id < kept.build_id ? into : from).layouts.erase(id);
    if (std::tie(site.module.build_id, site.module.path) < std::tie(kept.build_id, kept.path)) {
      kept = std::move(site.module);
    }
  }
  // std::map::merge leaves in `from` the entries that `into` already has.
  into.runs.merge(from.runs);
  into.layouts.merge(from.layouts);
  for (auto& [id, layout] : from.layouts) {
    Layout& kept = into.layouts.at(id);
    if (layout.fields() > kept.fields()) kept = std::move(layout);
  }
  for (auto& [id, run] : from.runs) {
    Run& kept = into.runs.at(id);
    if (lateness(run) > lateness(kept)) kept = std::move(run);
  }
  return from.runs.size();
}

}  // namespace kstat
