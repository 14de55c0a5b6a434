#include "store/merge.hpp"

#include <tuple>

namespace kstat {

std::size_t merge(Profile& into, Profile from) {
  // std::map::merge leaves in `from` the entries that `into` already has.
  into.sites.merge(from.sites);
  into.kernels.merge(from.kernels);
  into.runs.merge(from.runs);

  // Equal IDs mean equal facts, but the module may have been copied or rebuilt.
  for (auto& [id, site] : from.sites) {
    Module& kept = into.sites.at(id).module;
    if (std::tie(site.module.path, site.module.build_id) < std::tie(kept.path, kept.build_id)) {
      kept = std::move(site.module);
    }
  }
  for (auto& [id, run] : from.runs) {
    Run& kept = into.runs.at(id);
    if (std::tie(run.duration_ns, run.ending) > std::tie(kept.duration_ns, kept.ending)) kept = std::move(run);
  }
  return from.runs.size();
}

}  // namespace kstat
