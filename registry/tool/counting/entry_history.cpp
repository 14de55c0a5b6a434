#include "tool/counting/entry_history.hpp"

#include <utility>

#include "tool/counting/make_in.hpp"

namespace kstat::tool {
namespace {

// Reading this many counters takes about as long as recording one event.
constexpr std::int64_t reads_per_event = 8;
// One read in this time takes about a hundredth of it.
constexpr Ticks ticks_per_read = 2048;

}  // namespace

void EntryHistory::follow(const Tally& tally, const Tally& subject, HistoryBudget& budget) {
  auto* const series = make_in<Series>(budget.memory);
  series->tally = &tally;
  series->subject = &subject;
  if (entries() > 1) series->least.set(0);
  series_.add(*series);
  ++size_;
}

// Adds the entry that has just ended, and the `repeats` before it that each had the count `series.latest`.
void EntryHistory::settle(Series& series, std::uint64_t count, std::uint64_t repeats) const noexcept {
  const std::uint64_t number = entries();
  const std::uint64_t before = series.latest.get();
  const std::uint64_t latest = count - std::min(count, series.settled.get() + before * repeats);
  const auto add_later = [&](std::uint64_t in_entry) {
    series.least.set(std::min(series.least.get(), in_entry));
    series.most.set(std::max(series.most.get(), in_entry));
  };
  if (number == 0) series.in_first.set(latest);
  if (repeats != 0) add_later(before);
  if (number != 0) add_later(latest);
  if (before != 0) series.last_entry.set(number - 1);
  series.settled.set(count);
  series.latest.set(latest);
}

void EntryHistory::list_change(Series& series, HistoryBudget& budget) const noexcept {
  if (series.first_unlisted.get() != unknown_amount) return;
  if (budget.changes == 0 || series.change_count++ == limits::changes_of_count)
    return series.first_unlisted.set(entries());
  try {
    Change& change = *make_in<Change>(budget.memory);
    change = {.entry = entries(), .count = series.latest.get()};
    series.changes.add(change);
    --budget.changes;
  } catch (const std::bad_alloc&) {
    series.first_unlisted.set(entries());
  }
}

void EntryHistory::count_of_others(Tally& tally, std::uint64_t count, std::uint64_t amount) noexcept {
  tally.amounts.add_total(amount);
  tally.count.add(count);
  signature_at_entry_ -= tally.key * count;
}

// A counter that has changed takes several reads, so an event pays for twice as many as on its own thread.
void EntryHistory::earn(std::uint64_t events, std::size_t sharers) noexcept {
  balance_ += 2 * reads_per_event * static_cast<std::int64_t>(events) / static_cast<std::int64_t>(sharers);
}

// So a region that is entered too often gives up, and a time step around it does not.
void EntryHistory::pay_for_others(Ticks spent, std::atomic<std::int64_t>& spare_reads) noexcept {
  balance_ += static_cast<std::int64_t>(spent / ticks_per_read);
  if (balance_ < 0 && (spare_reads += std::exchange(balance_, 0)) < 0) give_up_on_others();
}

void EntryHistory::leave(const Activity& activity, Ticks spent, HistoryBudget& budget) noexcept {
  const std::uint64_t signature = activity.signature.get() - signature_at_entry_;
  if (signature == 0 && activity.unwanted.get() != unwanted_at_entry_) return paused_.add(spent);
  if (!is_whole() || (entries() != 0 && signature == latest_signature_)) return entries_.add(1);

  if (entries() == 0) {
    first_spent_.set(spent);
    first_timed_.set(activity.timed.get() - timed_at_entry_);
  }
  const std::uint64_t repeats = entries() - entries_settled_.get();
  std::array<std::uint64_t, 4> by_kind{};
  for (const Series* known = newest(); known != nullptr; known = known->older) {
    auto& series = const_cast<Series&>(*known);  // Only other threads must not change it.
    const Tally& tally = *series.tally;
    const std::uint64_t count = tally.count.get();
    const std::uint64_t before = series.latest.get();
    budget.reads += reads_per_event * static_cast<std::int64_t>(count - series.settled.get());
    settle(series, count, repeats);
    if (entries() == 0) series.bytes_in_first.set(tally.total_amount(count));
    if (entries() != 0 && series.latest.get() != before) list_change(series, budget);
    by_kind[static_cast<std::size_t>(tally.kind) - 1] += count;
  }
  for (std::size_t i = 0; i < kinds_.size(); ++i) settle(kinds_[i], by_kind[i], repeats);
  latest_signature_ = signature;
  entries_.add(1);
  entries_settled_.set(entries());
  budget.reads -= size_;
  if (budget.reads >= 0) return;
  give_up();
  budget.reads = 0;
}

Unevenness EntryHistory::so_far(const Series& series) const noexcept {
  const std::uint64_t settled = entries_settled_.get();
  const std::uint64_t repeats = entries() - settled;
  const std::uint64_t latest = series.latest.get();
  Unevenness result;
  result.in_first = series.in_first.get();
  result.bytes_in_first = series.bytes_in_first.get();
  result.in_later = series.settled.get() + latest * repeats;
  result.in_later -= std::min(result.in_later, result.in_first);
  result.most = std::max(series.most.get(), repeats != 0 ? latest : 0);
  result.least = std::min({series.least.get(), repeats != 0 ? latest : unknown_amount, result.most});
  result.last_entry = latest != 0 && settled != 0 ? settled + repeats - 1 : series.last_entry.get();
  if (series.subject == series.tally) return result;
  // An entry that is still open has its share of the bytes.
  const std::uint64_t count = series.tally->count.get();
  const __uint128_t bytes = series.tally->total_amount(count) - result.bytes_in_first;
  result.bytes_in_later =
      static_cast<std::uint64_t>(bytes * result.in_later / std::max<std::uint64_t>(count - result.in_first, 1));
  return result;
}

EntryCounts EntryHistory::listed(const Series& series) const {
  EntryCounts counts;
  const std::uint64_t known = std::max<std::uint64_t>(std::min(entries(), series.first_unlisted.get()), 1) - 1;
  std::uint64_t end = known;
  for (const Change* change = series.changes.newest(); change != nullptr; change = change->older) {
    counts.add(change->entry - 1, end, change->count);
    end = std::min(end, change->entry - 1);
  }
  counts.add(0, end, series.in_first.get());
  counts.forget_from(known);
  return counts;
}

}  // namespace kstat::tool
