#include "tool/saving/collector.hpp"

#include <algorithm>

#include "profile/hidden_transfers.hpp"
#include "profile/ids.hpp"

namespace kstat::tool {
namespace {

// If one part is unknown, so is the sum.
void add_amounts(std::optional<Amounts>& sum, const std::optional<Amounts>& more, bool is_first) {
  if (is_first || !more) {
    sum = more;
  } else if (sum) {
    sum->add(*more);
  }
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
    region.period.add(period_of(child.first_opened, child.last_closed.get()));
    region.left_open = region.left_open || since != 0 || child.left_open.get();
  }
  return index;
}

Id Collector::add_kernel(const Label& label, const SiteEntry* site) {
  if (site != nullptr && !profile_.sites.contains(site->id)) {
    profile_.sites.try_emplace(site->id, site->site());
    if (std::optional<Layout> layout = site->layout()) profile_.layouts.try_emplace(site->id, std::move(*layout));
  }
  Kernel kernel = kernel_of(label, site);
  const Id id = kernel_id(kernel);
  profile_.kernels.try_emplace(id, std::move(kernel));
  return id;
}

// Returns the index of their count.
std::uint32_t Collector::add_launches(const OpenLaunch& where, std::uint64_t launches, std::uint64_t untimed) {
  const Id id = add_kernel(*where.label, where.site);
  const RegionIndex region = region_index(where.region);
  const std::optional<std::uint32_t> instance = where.label->kind.device().instance();
  const auto [entry, is_new] = counts_.try_emplace({id, region, instance}, run_.counts.size());
  if (is_new) run_.counts.push_back({id, region, 0, std::nullopt, instance});
  Count& count = run_.counts[entry->second];
  count.launches += launches;
  if (untimed < launches) count.total_ns = count.total_ns.value_or(0) + clock_.to_ns(where.ticks.value_or(0));
  const std::optional<Amounts> iterations =
      where.counter != nullptr ? where.counter->amounts.of(launches) : std::nullopt;
  add_amounts(count.iterations, iterations, is_new);
  if (where.counter != nullptr) count.period.add(period_of(where.counter->first, where.counter->last.get()));
  if (const LargestShapes* const shapes = where.counter != nullptr ? where.counter->shapes.get() : nullptr)
    shapes->add_to(run_.shapes[id]);
  note(note::untimed_launches, untimed);
  if (where.label->is_overflow) note(note::launches_past_limit, launches);
  return entry->second;
}

Period Collector::period_of(Ticks first, Ticks last) const {
  const auto moment = [&](Ticks ticks) { return std::max<std::uint64_t>(clock_.since_start_ns(ticks), 1); };
  return {moment(first), moment(std::max(first, last))};
}

// Counters come before slots: a launch that ends meanwhile is then left for the next snapshot, never counted twice.
void Collector::add_kernels(const Recorder& recorder) {
  struct Sum {
    const LaunchCounter* counter;
    std::uint64_t launches;
    std::uint64_t untimed;
    Ticks ticks;
  };
  const std::uint64_t begun = recorder.launches();
  std::uint64_t counted = 0;
  std::vector<Sum> sums;
  for (const LaunchCounter* counter = recorder.kernels().newest(); counter != nullptr; counter = counter->older) {
    sums.push_back({counter, counter->count.get(), counter->untimed.get(), counter->ticks.get()});
    counted += sums.back().launches;
  }
  std::vector<OpenLaunch> open = recorder.open_launches();
  if (const auto ending = counted + open.size() < begun ? recorder.ending_launch() : std::nullopt)
    open.push_back(*ending);
  for (OpenLaunch& launch : open) {
    // A marked launch is added to its counter's sum, which already has its iterations.
    const auto own =
        std::find_if(sums.begin(), sums.end(), [&](const Sum& sum) { return sum.counter == launch.counter; });
    const std::uint64_t untimed = launch.ticks ? 0 : 1;
    if (own == sums.end()) {
      add_launches(launch, 1, untimed);
    } else {
      *own = {own->counter, own->launches + 1, own->untimed + untimed, own->ticks + launch.ticks.value_or(0)};
    }
  }
  for (const auto& [counter, launches, untimed, ticks] : sums) {
    if (launches == 0) continue;
    items_[counter] = add_launches({counter->label, counter->site, counter->region, ticks, counter}, launches, untimed);
  }
}

void Collector::add_operation(const OperationCounter& counter) {
  const std::uint64_t count = counter.count.get();
  if (count == 0) return;
  const OperationKey& what = counter.what;
  const RegionIndex region = region_index(what.region);
  const bool is_fence = what.kind == OperationKind::fence;
  const std::array<std::string_view, 4> texts{what.name, is_fence ? what.device.space() : what.space, what.source_name,
                                              what.source_space};
  const auto [entry, is_new] = operations_.try_emplace(
      {region, what.kind, what.device.id, what.is_nested, what.is_in_place, texts}, run_.operations.size());
  Operation& operation = is_new ? run_.operations.emplace_back() : run_.operations[entry->second];
  std::tie(operation.kind, operation.region, operation.is_nested, operation.is_in_place) =
      std::tie(what.kind, region, what.is_nested, what.is_in_place);
  std::tie(operation.name, operation.space, operation.source_name, operation.source_space) =
      std::tie(texts[0], texts[1], texts[2], texts[3]);
  if (!what.device.is_all_instances()) operation.instance = what.device.instance();
  operation.count += count;
  if (counter.ticks.get() != 0) operation.total_ns = operation.total_ns.value_or(0) + clock_.to_ns(counter.ticks.get());
  add_amounts(operation.bytes, counter.amounts.of(count), is_new);
  operation.period.add(period_of(counter.first, counter.last.get()));
  operation.when_idle += std::min(count, counter.when_idle.get());
  operation.longest_run = std::max(operation.longest_run, counter.longest_run.get());
  if (counter.is_overflow) note(note::operations_past_limit, count);
  items_[&counter] = entry->second;
}

void Collector::add(const Recorder& recorder) {
  const RegionTree& regions = recorder.regions();
  std::vector<const RegionNode*> nodes;
  for (const RegionNode* node = regions.newest(); node != nullptr; node = node->older) nodes.push_back(node);
  // The oldest first, so that a run's regions are in the order in which it came to them.
  std::reverse(nodes.begin(), nodes.end());
  for (const RegionNode* node : nodes) region_index(node);
  note(note::skipped_launches, recorder.skipped());
  note(note::unclear_syncs, recorder.operations().unclear_syncs());
  hears_transfers_ = hears_transfers_ || recorder.operations().hears_transfers();
  note(note::unmatched_pops, regions.unmatched_pops());
  note(note::regions_past_limit, regions.past_limit());

  const std::size_t before = items_.size();
  add_kernels(recorder);
  bool has_worked = items_.size() != before;
  for (const OperationCounter* one = recorder.operations().table().newest(); one != nullptr; one = one->older) {
    add_operation(*one);
    has_worked = has_worked || one->kind == OperationKind::copy;
  }
  working_threads_ += has_worked ? 1 : 0;
  threads_.push_back({std::move(nodes), items_.size() - before});
}

// The histories come last, since one thread's may count another's items.
void Collector::finish() {
  UnevennessCollector unevenness(items_);
  for (const Thread& thread : threads_) {
    for (const RegionNode* node : thread.regions) {
      const EntryHistory* const history = node->history;
      unevenness.add(region_index(node), history);
      Region& region = run_.regions[region_index(node)];
      const bool lacks_threads = thread.items != items_.size() && (history == nullptr || !history->counts_others());
      region.lacks_threads = region.lacks_threads.value_or(false) || lacks_threads;
      if (history == nullptr) continue;
      region.paused_ns += clock_.to_ns(history->paused());
      region.first_ns += clock_.to_ns(history->first_spent());
      region.first_timed_ns += clock_.to_ns(history->first_timed());
    }
  }
  unevenness.write_to(run_);
  note(note::no_transfer_events, hears_transfers_ ? 0 : 1);
  if (working_threads_ > 1) note(note::working_threads, working_threads_);
}

// Several threads may have launched one kernel.
void Collector::add(const Pointers& pointers) {
  std::set<std::tuple<Id, std::uint64_t, PointerKind, std::string>> words;
  for (const Pointers::Seen& seen : pointers.all()) {
    const Id kernel = add_kernel(*seen.label, seen.site);
    for (const Pointer& word : seen.words) words.emplace(kernel, word.offset, word.kind, word.space);
  }
  for (const auto& [kernel, offset, kind, space] : words) run_.pointers.push_back({kernel, offset, kind, space});
}

// What began after the clock was read is left for the next snapshot.
void Collector::add(const Timeline& timeline) {
  std::unordered_map<const void*, Id> subjects;
  timeline.for_each([&](const Timeline::TimedEvent& entry, std::uint32_t thread) {
    if (entry.start > clock_.now()) return;
    const LaunchCounter* const counter = entry.counter.get();
    const auto [subject, is_new] = subjects.try_emplace(
        counter != nullptr ? static_cast<const void*>(counter) : entry.topic, run_.event_names.size());
    if (is_new && counter != nullptr) subject->second = add_kernel(*counter->label, counter->site);
    if (is_new && counter == nullptr) run_.event_names.push_back(entry.topic->name);
    const Ticks end = entry.end.get();
    const bool is_open = end == 0 || end > clock_.now();
    const std::uint64_t start_ns = clock_.since_start_ns(entry.start);
    const std::uint64_t end_ns = clock_.since_start_ns(is_open ? clock_.now() : std::max(end, entry.start));
    run_.events.push_back({entry.topic->kind, entry.is_first, is_open || entry.was_cut.get(), thread, subject->second,
                           start_ns, end_ns - start_ns, entry.amount != 0 ? std::optional(entry.amount) : std::nullopt,
                           counter != nullptr ? counter->label->kind.device().instance() : std::nullopt});
  });
  std::stable_sort(run_.events.begin(), run_.events.end(),
                   [](const Event& a, const Event& b) { return a.thread < b.thread; });
  note(note::events_past_limit, timeline.dropped());
}

}  // namespace kstat::tool
