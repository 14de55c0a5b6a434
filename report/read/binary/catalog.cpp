#include "read/binary/catalog.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "profile/ids.hpp"
#include "read/binary/device_entries.hpp"
#include "read/binary/tunings.hpp"

namespace kstat::binary {
namespace {

namespace fs = std::filesystem;

Id identity(const fs::path& path, const Contents& contents) {
  if (contents.is_linked && !contents.build_id.empty()) return Hasher().add(contents.build_id).id();
  return Hasher().add(path.native()).id();
}

// Ranks a file, its stripped copy and its separate debug info. The one with the most known sizes is kept.
std::pair<std::ptrdiff_t, std::size_t> completeness(const Contents& contents) {
  const auto is_sized = [](const FoundKernel& found) { return found.site.functor_size || found.site.closure_size; };
  return {std::count_if(contents.kernels.begin(), contents.kernels.end(), is_sized), contents.kernels.size()};
}

Run& add_run(const fs::path& path, Contents contents, Profile& profile) {
  Run run;
  run.ending = Ending::scanned;
  run.program = path.filename();
  run.executable = {path, contents.build_id};
  if (contents.unknown_kokkos) run.notes[note::unknown_kokkos] = *contents.unknown_kokkos;
  if (contents.has_unread_host_code) run.notes[note::unread_host_code] = 1;
  Hasher run_id;
  run_id.add(word(run.ending)).add(identity(path, contents));
  for (FoundKernel& found : contents.kernels) {
    Kernel kernel{found.site_id, std::nullopt, found.site.pattern, found.site.exec_space};
    const Id id = kernel_id(kernel);
    run_id.add(id);
    run.counts.push_back({id, no_region, 0, std::nullopt});
    if (!run.kokkos_version) run.kokkos_version = found.site.kokkos_version;
    found.site.module = run.executable;
    profile.sites.try_emplace(found.site_id, std::move(found.site));
    if (found.layout) profile.layouts.try_emplace(found.site_id, std::move(*found.layout));
    if (!found.device_code.empty()) add_copies(profile.device_code[found.site_id], std::move(found.device_code));
    profile.kernels.try_emplace(id, std::move(kernel));
  }
  return profile.runs.try_emplace(run_id.id(), std::move(run)).first->second;
}

// A kernel that is kept stays at the address at which `is_kept` saw it.
template <class Test>
void keep_if(std::vector<FoundKernel>& kernels, const Test& is_kept) {
  std::size_t count = 0;
  for (FoundKernel& found : kernels) {
    FoundKernel& place = kernels[count];
    if (&place != &found) place = std::move(found);
    if (is_kept(place)) ++count;
  }
  kernels.resize(count);
}

}  // namespace

void Catalog::add(const fs::path& path, Contents contents, bool was_followed) {
  source_files_.insert(contents.source_files.begin(), contents.source_files.end());
  unhooked_functors_.insert(contents.unhooked_functors.begin(), contents.unhooked_functors.end());
  left_out_kernels_.merge(contents.left_out_kernels);
  host_accesses_.merge(contents.host_accesses);
  if (contents.is_linked) {
    tunings_.push_back(contents.tunings);
  } else {
    tunings_.front().add(contents.tunings);
  }
  if (contents.kernels.empty() && !contents.unknown_kokkos) return;
  const auto [known, is_new] = by_identity_.try_emplace(identity(path, contents), entries_.size());
  if (is_new) return entries_.push_back({path, std::move(contents), was_followed});
  ScannedFile& entry = entries_[known->second];
  if (entry.path == path) {
    std::move(contents.kernels.begin(), contents.kernels.end(), std::back_inserter(entry.contents.kernels));
    entry.contents.has_unread_host_code = entry.contents.has_unread_host_code || contents.has_unread_host_code;
    if (contents.unknown_kokkos) entry.contents.unknown_kokkos = contents.unknown_kokkos;
  } else if (completeness(contents) > completeness(entry.contents)) {
    entry = {path, std::move(contents), entry.was_followed && was_followed};
  }
}

// A kernel outside Kokkos has an ID that does not change with its code, unless another has its name.
void Catalog::tell_namesakes_apart() {
  std::unordered_map<Id, std::vector<FoundKernel*>> by_name;
  for (ScannedFile& entry : entries_) {
    for (FoundKernel& found : entry.contents.kernels) {
      if (found.site.linkage.route == Route::foreign) by_name[found.site_id].push_back(&found);
    }
  }
  for (const auto& [id, kernels] : by_name) {
    const auto differ = [](const FoundKernel* a, const FoundKernel* b) { return a->likeness != b->likeness; };
    if (std::adjacent_find(kernels.begin(), kernels.end(), differ) == kernels.end()) continue;
    for (FoundKernel* found : kernels) {
      found->site_id = found->likeness;
      const std::vector<DeviceCode>& code = found->device_code;
      if (!code.empty() && !code.front().shares.empty())
        found->site.linkage.source_file = code.front().shares.front().file;
    }
  }
}

void Catalog::drop_repeated_kernels() {
  std::unordered_set<Id> linked;
  std::unordered_set<Id> recorded;  // A template's kernel may also be in an object that lacks the hook.
  for (const ScannedFile& entry : entries_) {
    for (const FoundKernel& found : entry.contents.kernels) {
      if (entry.contents.is_linked) linked.insert(found.likeness);
      if (found.site.source == Source::record) recorded.insert(found.device_likeness);
    }
  }
  std::unordered_map<Id, FoundKernel*> in_objects;
  for (auto& [path, contents, was_followed] : entries_) {
    std::unordered_set<Id> in_this_file;
    const bool is_linked = contents.is_linked;
    keep_if(contents.kernels, [&](FoundKernel& found) {
      if (is_linked) return in_this_file.insert(found.site_id).second;
      const bool is_symbol = found.site.source == Source::symbol;
      if (linked.count(found.likeness) != 0 || (is_symbol && recorded.count(found.likeness) != 0)) return false;
      const auto [first, is_new] = in_objects.try_emplace(is_symbol ? found.likeness : found.site_id, &found);
      if (!is_new) add_copies(first->second->device_code, std::move(found.device_code));
      return is_new;
    });
  }
}

// These are facts of the whole scan, and one of its runs holds them.
void Catalog::add_coverage(Run& run) const {
  const auto is_hooked = [](const SourceFile& file) { return file.is_hooked; };
  // Without one mark of the hook, a file that lacks it may have an earlier release's hook.
  if (std::any_of(source_files_.begin(), source_files_.end(), is_hooked)) {
    run.source_files.assign(source_files_.begin(), source_files_.end());
  }
  if (!unhooked_functors_.empty()) run.notes[note::unhooked_kernels] = unhooked_functors_.size();
  if (!left_out_kernels_.empty()) run.notes[note::left_out_kernels] = left_out_kernels_.size();
  run.host_accesses.assign(host_accesses_.begin(), host_accesses_.end());
  for (const Tunings& tunings : tunings_) note_tunings(tunings, run);
  for (const std::string& name : missing_libraries_) run.notes[note::missing_library + name] = 1;
}

Profile Catalog::profile(const fs::path& fallback) && {
  tell_namesakes_apart();
  drop_repeated_kernels();
  Profile result;
  Contents nothing;
  for (auto& [path, contents, was_followed] : entries_) {
    if (contents.unknown_kokkos) nothing.unknown_kokkos = contents.unknown_kokkos;
    if (contents.kernels.empty()) continue;
    Run& run = add_run(path, std::move(contents), result);
    if (was_followed) run.notes[note::followed] = 1;
  }
  if (result.runs.empty()) add_run(fallback, nothing, result);
  if (nothing.unknown_kokkos) result.runs.begin()->second.notes[note::unknown_kokkos] = *nothing.unknown_kokkos;
  add_coverage(result.runs.begin()->second);
  return result;
}

}  // namespace kstat::binary
