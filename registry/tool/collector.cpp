#include "tool/collector.hpp"

#include "store/ids.hpp"

namespace kstat::tool {
namespace {

// The top byte of a Kokkos device ID. Later values differ between versions.
std::string space_of(std::uint8_t device_type) {
  constexpr std::array names{"Serial", "OpenMP", "Cuda", "HIP", "OpenMPTarget", "HPX", "Threads", "SYCL"};
  return device_type < names.size() ? names.at(device_type) : "";
}

}  // namespace

void Collector::note(const char* name, std::uint64_t count) {
  if (count != 0) run_.notes[name] += count;
}

// Threads that entered the same path share one region.
RegionIndex Collector::region_index(const RegionNode* node) {
  std::vector<const RegionNode*> unseen;
  for (; node != nullptr && nodes_.count(node) == 0; node = node->parent) unseen.push_back(node);
  RegionIndex index = node != nullptr ? nodes_.at(node) : no_region;
  for (auto next = unseen.rbegin(); next != unseen.rend(); ++next) {
    const RegionNode& child = **next;
    const auto [path, is_new] = paths_.try_emplace({index, child.name}, static_cast<RegionIndex>(run_.regions.size()));
    if (is_new) run_.regions.push_back({index, RegionKind::region, child.name});
    index = nodes_[&child] = path->second;

    Region& region = run_.regions[index];
    const Ticks closed = child.ticks.get();
    const Ticks since = child.open_since.get();
    region.entries += child.entries.get();
    region.total_ns += clock_.to_ns(closed + (since != 0 ? between(since, clock_.now()) : 0));
    region.left_open = region.left_open || since != 0 || child.left_open.get();
  }
  return index;
}

void Collector::add_launches(const OpenLaunch& where, std::uint64_t launches, std::uint64_t untimed) {
  Kernel kernel{std::nullopt, std::string(where.label->text), where.label->kind.pattern,
                space_of(where.label->kind.device_type)};
  if (where.site != nullptr) {
    const auto& [id, site, layout] = *where.site;
    profile_.sites.try_emplace(id, site);
    if (layout) profile_.layouts.try_emplace(id, *layout);
    kernel.site = id;
    if (!site.exec_space.empty()) kernel.exec_space = site.exec_space;
  }
  const Id id = kernel_id(kernel);
  profile_.kernels.try_emplace(id, std::move(kernel));

  const RegionIndex region = region_index(where.region);
  const auto [entry, is_new] = counts_.try_emplace({id, region}, run_.counts.size());
  if (is_new) run_.counts.push_back({id, region, 0, std::nullopt});
  Count& count = run_.counts[entry->second];
  count.launches += launches;
  if (untimed < launches) count.total_ns = count.total_ns.value_or(0) + clock_.to_ns(where.ticks.value_or(0));
  note(note::untimed_launches, untimed);
  if (where.label->is_overflow) note(note::launches_past_limit, launches);
}

// Tallies come before slots: a launch that ends meanwhile is then left for the next snapshot, never counted twice.
void Collector::add(const Recorder& recorder) {
  const RegionTree& regions = recorder.regions();
  for (const RegionNode* node = regions.newest(); node != nullptr; node = node->older) region_index(node);
  note(note::unmatched_pops, regions.unmatched_pops());
  note(note::regions_past_limit, regions.past_limit());

  for (const Tally* tally = recorder.kernels().newest(); tally != nullptr; tally = tally->older) {
    const std::uint64_t launches = tally->launches.get();
    if (launches == 0) continue;
    add_launches({tally->label, tally->site, tally->region, tally->ticks.get()}, launches, tally->untimed.get());
  }
  for (const OpenLaunch& launch : recorder.open_launches()) add_launches(launch, 1, launch.ticks ? 0 : 1);
}

}  // namespace kstat::tool
