#include "binary/catalog.hpp"

#include <algorithm>
#include <unordered_set>

#include "store/ids.hpp"

namespace kstat::binary {
namespace {

namespace fs = std::filesystem;

Id identity(const fs::path& path, const Contents& contents) {
  if (contents.is_linked && !contents.build_id.empty()) return Hasher().add(contents.build_id).id();
  return Hasher().add(path.native()).id();
}

// Of a file, its stripped copy and its separate debug info, the one that says most.
std::pair<std::ptrdiff_t, std::size_t> worth(const Contents& contents) {
  const auto is_sized = [](const Found& found) { return found.site.functor_size || found.site.closure_size; };
  return {std::count_if(contents.kernels.begin(), contents.kernels.end(), is_sized), contents.kernels.size()};
}

void add_run(const fs::path& path, Contents contents, Profile& profile) {
  Run run;
  run.ending = Ending::scanned;
  run.program = path.filename();
  run.executable = {path, contents.build_id};
  if (contents.unknown_kokkos) run.notes[note::unknown_kokkos] = *contents.unknown_kokkos;
  Hasher run_id;
  run_id.add(word(run.ending)).add(identity(path, contents));
  for (Found& found : contents.kernels) {
    Kernel kernel{found.site_id, std::nullopt, found.site.pattern, found.site.exec_space};
    const Id id = kernel_id(kernel);
    run_id.add(id);
    run.counts.push_back({id, no_region, 0, std::nullopt});
    if (!run.kokkos_version) run.kokkos_version = found.site.kokkos_version;
    found.site.module = run.executable;
    profile.sites.try_emplace(found.site_id, std::move(found.site));
    if (found.layout) profile.layouts.try_emplace(found.site_id, std::move(*found.layout));
    profile.kernels.try_emplace(id, std::move(kernel));
  }
  profile.runs.try_emplace(run_id.id(), std::move(run));
}

}  // namespace

void Catalog::add(const fs::path& path, Contents contents) {
  if (contents.kernels.empty() && !contents.unknown_kokkos) return;
  const auto [known, is_new] = by_identity_.try_emplace(identity(path, contents), entries_.size());
  if (is_new) return entries_.push_back({path, std::move(contents)});
  Entry& entry = entries_[known->second];
  if (entry.path == path) {
    std::move(contents.kernels.begin(), contents.kernels.end(), std::back_inserter(entry.contents.kernels));
    if (contents.unknown_kokkos) entry.contents.unknown_kokkos = contents.unknown_kokkos;
  } else if (worth(contents) > worth(entry.contents)) {
    entry = {path, std::move(contents)};
  }
}

void Catalog::drop_repeated_kernels() {
  std::unordered_set<Id> linked;
  for (const Entry& entry : entries_) {
    if (!entry.contents.is_linked) continue;
    for (const Found& found : entry.contents.kernels) linked.insert(found.likeness);
  }
  std::unordered_set<Id> in_objects;
  for (auto& [path, contents] : entries_) {
    std::unordered_set<Id> in_this_file;
    std::vector<Found> kept;
    for (Found& found : contents.kernels) {
      const bool is_new = contents.is_linked
                              ? in_this_file.insert(found.site_id).second
                              : linked.count(found.likeness) == 0 && in_objects.insert(found.site_id).second;
      if (is_new) kept.push_back(std::move(found));
    }
    contents.kernels = std::move(kept);
  }
}

Profile Catalog::profile(const fs::path& fallback) && {
  drop_repeated_kernels();
  Profile result;
  Contents nothing;
  for (auto& [path, contents] : entries_) {
    if (contents.unknown_kokkos) nothing.unknown_kokkos = contents.unknown_kokkos;
    if (!contents.kernels.empty()) add_run(path, std::move(contents), result);
  }
  if (result.runs.empty()) add_run(fallback, nothing, result);
  if (nothing.unknown_kokkos) result.runs.begin()->second.notes[note::unknown_kokkos] = *nothing.unknown_kokkos;
  return result;
}

}  // namespace kstat::binary
