#include "store/merge.hpp"

#include <tuple>

namespace kstat {

std::size_t merge(Profile& into, Profile from) {
  // std::map::merge leaves in `from` the entries that `into` already has.
  into.sites.merge(from.sites);
  into.kernels.merge(from.kernels);
  into.runs.merge(from.runs);

  // Equal IDs mean equal facts, but the module may have been copied or rebuilt. A layout holds for its own build alone.
  for (auto& [id, site] : from.sites) {
    Module& kept = into.sites.at(id).module;
    if (site.module.build_id != kept.build_id) (site.module.build_id < kept.build_id ? into : from).layouts.erase(id);
    if (std::tie(site.module.build_id, site.module.path) < std::tie(kept.build_id, kept.path)) {
      kept = std::move(site.module);
    }
  }
  into.layouts.merge(from.layouts);
  for (auto& [id, layout] : from.layouts) {
    Layout& kept = into.layouts.at(id);
    if (layout.fields() > kept.fields()) kept = std::move(layout);
  }
  for (auto& [id, run] : from.runs) {
    Run& kept = into.runs.at(id);
    if (std::tie(run.duration_ns, run.ending) > std::tie(kept.duration_ns, kept.ending)) kept = std::move(run);
  }
  return from.runs.size();
}

}  // namespace kstat
