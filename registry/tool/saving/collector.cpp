#include "tool/collector.hpp"

#include <algorithm>

#include "store/ids.hpp"

namespace kstat::tool {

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

Id Collector::add_kernel(const Label& label, const SiteEntry* site) {
  if (site != nullptr) {
    profile_.sites.try_emplace(site->id, site->site);
    if (site->layout) profile_.layouts.try_emplace(site->id, *site->layout);
  }
  Kernel kernel = kernel_of(label, site);
  const Id id = kernel_id(kernel);
  profile_.kernels.try_emplace(id, std::move(kernel));
  return id;
}

void Collector::add_launches(const OpenLaunch& where, std::uint64_t launches, std::uint64_t untimed) {
  const Id id = add_kernel(*where.label, where.site);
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
  note(note::skipped_launches, recorder.skipped());
  note(note::unmatched_pops, regions.unmatched_pops());
  note(note::regions_past_limit, regions.past_limit());

  for (const Tally* tally = recorder.kernels().newest(); tally != nullptr; tally = tally->older) {
    const std::uint64_t launches = tally->launches.get();
    if (launches == 0) continue;
    add_launches({tally->label, tally->site, tally->region, tally->ticks.get()}, launches, tally->untimed.get());
  }
  for (const OpenLaunch& launch : recorder.open_launches()) add_launches(launch, 1, launch.ticks ? 0 : 1);
}

// What began after the clock was read is left for the next snapshot.
void Collector::add(const Timeline& timeline) {
  std::unordered_map<const void*, Id> subjects;
  timeline.for_each([&](const Timeline::Entry& entry, std::uint32_t thread) {
    if (entry.start > clock_.now()) return;
    const Tally* const tally = entry.tally.get();
    const auto [subject, is_new] =
        subjects.try_emplace(tally != nullptr ? static_cast<const void*>(tally) : entry.topic, run_.event_names.size());
    if (is_new && tally != nullptr) subject->second = add_kernel(*tally->label, tally->site);
    if (is_new && tally == nullptr) run_.event_names.push_back(entry.topic->name);
    const Ticks end = entry.end.get();
    const bool is_open = end == 0 || end > clock_.now();
    const std::uint64_t start_ns = clock_.since_start_ns(entry.start);
    const std::uint64_t end_ns = clock_.since_start_ns(is_open ? clock_.now() : std::max(end, entry.start));
    run_.events.push_back({entry.topic->kind, entry.is_first, is_open || entry.was_cut.get(), thread, subject->second,
                           start_ns, end_ns - start_ns,
                           entry.amount != 0 ? std::optional(entry.amount) : std::nullopt});
  });
  std::stable_sort(run_.events.begin(), run_.events.end(),
                   [](const Event& a, const Event& b) { return a.thread < b.thread; });
  note(note::events_past_limit, timeline.dropped());
}

}  // namespace kstat::tool
