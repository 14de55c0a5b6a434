#include "read/binary/launches.hpp"

#include <algorithm>
#include <unordered_set>

#include "model/names/authorship.hpp"
#include "profile/site_flags.hpp"
#include "read/binary/linking.hpp"

namespace kstat::binary {
namespace {

// Up to Kokkos 4.4 the hook is not told a scan's closure.
void take_facts(FoundKernel& record, const FoundKernel& launch) {
  record.site.linkage.symbol = launch.site.linkage.symbol;
  record.device_code = launch.device_code;
  record.site.flags |= launch.site.flags & site_flag::all;
  record.site.mechanism = launch.site.mechanism;
  if (!record.site.closure_size) record.site.closure_size = launch.site.closure_size;
}

// Kokkos's own library launches none of the application's kernels.
bool is_wholly_hooked(const ElfFile& elf, const Contents& contents, bool has_records) {
  const std::vector<SourceFile>& files = contents.source_files;
  if (!elf.is_linked && files.size() == 1 && has_records) return true;
  return std::any_of(files.begin(), files.end(), [](const SourceFile& file) { return file.is_hooked; }) &&
         std::all_of(files.begin(), files.end(),
                     [](const SourceFile& file) { return file.is_hooked || is_kokkos_source(file.name); });
}

}  // namespace

void add_launches(const ElfFile& elf, std::vector<FoundKernel> launches, Contents& contents) {
  std::vector<FoundKernel*> records;
  std::vector<const Site*> host;
  std::vector<const Site*> device;
  for (FoundKernel& found : contents.kernels) {
    if (!is_on_gpu(found.site)) continue;
    records.push_back(&found);
    host.push_back(&found.site);
  }
  device.reserve(launches.size());
  for (const FoundKernel& launch : launches) device.push_back(&launch.site);

  std::vector<bool> has_record(launches.size());
  std::unordered_set<Id> recorded_uses;
  const std::vector<std::optional<Link>> links = link_sites(host, device);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (!links[i]) continue;
    const FoundKernel& launch = launches[links[i]->device];
    has_record[links[i]->device] = true;
    recorded_uses.insert(launch.team_use);
    records[i]->device_likeness = launch.likeness;
    if (links[i]->is_certain) take_facts(*records[i], launch);
  }
  recorded_uses.erase(0);

  // On a Kokkos that it does not know, the hook may have turned itself off.
  const bool is_hooked = !contents.unknown_kokkos && is_wholly_hooked(elf, contents, !records.empty());
  for (std::size_t i = 0; i < launches.size(); ++i) {
    FoundKernel& launch = launches[i];
    // With the hook in every file, a team's kernel with no record is never launched. A query such as `team_size_max`
    // made the compiler emit it.
    if (has_record[i] || recorded_uses.count(launch.team_use) != 0 || (is_hooked && launch.team_use != 0)) continue;
    if (is_hooked && launch.site.linkage.route == Route::dispatch) launch.site.linkage.route = Route::direct;
    contents.kernels.push_back(std::move(launch));
  }
}

}  // namespace kstat::binary
