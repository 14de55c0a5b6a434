#include "tool/saving/unevenness.hpp"

namespace kstat::tool {
namespace {

void add_sums(Unevenness& sum, const Unevenness& more) {
  sum.in_first += more.in_first;
  sum.bytes_in_first += more.bytes_in_first;
  sum.in_later += more.in_later;
  if (more.bytes_in_later) sum.bytes_in_later = sum.bytes_in_later.value_or(0) + *more.bytes_in_later;
  sum.last_entry = std::max(sum.last_entry, more.last_entry);
}

// Whether a reader gets the same by dividing its count, and its bytes, by the region's entries.
bool is_even(const Unevenness& one, const Run& run, std::uint64_t first_entries, std::uint64_t later_entries) {
  if (one.is_of_others()) return false;
  if (later_entries != 0 && (one.least != one.most || (one.item && one.in_first != one.most * first_entries)))
    return false;
  if (!one.item) return true;
  const std::uint64_t in_entries = one.in_first + one.in_later;
  if (one.kind == OperationKind::launch) return run.counts[*one.item].launches == in_entries;
  const Operation& operation = run.operations[*one.item];
  return operation.count == in_entries &&
         (later_entries == 0 || !operation.bytes || operation.bytes->least == operation.bytes->most);
}

}  // namespace

void UnevennessCollector::add(RegionIndex region, const EntryHistory* history) {
  OfRegion& all = regions_[region];
  all.is_whole = all.is_whole && history != nullptr && history->is_whole();
  const std::uint64_t entries = history != nullptr ? history->entries() : 0;
  if (entries != 0) {
    all.first_entries += 1;
    all.later_entries += entries - 1;
  }
  if (!all.is_whole) return;

  // Several of one thread's counters are one item if their library was loaded twice.
  std::map<Key, Joined> own;
  const auto add_own = [&](const Key& key, const Unevenness& more) -> Joined& {
    Joined& sum = own[key];
    add_sums(sum.counts, more);
    sum.counts.least += more.least;
    sum.counts.most += more.most;
    return sum;
  };
  for (const EntryHistory::Series* series = history->newest(); series != nullptr; series = series->older) {
    const auto item = items_.find(series->subject);
    if (item == items_.end() || (series->subject != series->tally && !history->counts_others())) continue;
    add_own({series->tally->kind, item->second}, history->so_far(*series)).by_entry.add(history->listed(*series));
  }
  for (const OperationKind kind : operation_kinds)
    add_own({kind, std::nullopt}, history->so_far(history->of_kind(kind)));

  for (auto& [key, mine] : own) {
    const Unevenness& more = mine.counts;
    Joined& joined = all.series[key];
    add_sums(joined.counts, more);
    if (entries < 2) continue;
    joined.counts.least = joined.later_entries == 0 ? more.least : std::min(joined.counts.least, more.least);
    joined.counts.most = std::max(joined.counts.most, more.most);
    joined.later_entries += entries - 1;
    joined.by_entry = std::move(mine.by_entry);
  }
}

void UnevennessCollector::write_to(Run& run) const {
  for (const auto& [index, all] : regions_) {
    if (!all.is_whole) continue;
    run.regions[index].first_entries = all.first_entries;
    run.regions[index].later_entries = all.later_entries;
    for (const auto& [key, joined] : all.series) {
      Unevenness one = joined.counts;
      one.region = index;
      std::tie(one.kind, one.item) = key;
      if (joined.later_entries < all.later_entries) one.least = 0;
      if (one.kind == OperationKind::launch) one.bytes_in_first = 0;
      if (is_even(one, run, all.first_entries, all.later_entries)) continue;
      // The entries of several threads have no order.
      if (one.item && one.least != one.most && all.first_entries == 1) one.by_entry = joined.by_entry.text();
      run.unevenness.push_back(std::move(one));
    }
  }
}

}  // namespace kstat::tool
