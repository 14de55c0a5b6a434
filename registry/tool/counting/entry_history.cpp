#include "tool/counting/entry_history.hpp"

namespace kstat::tool {
namespace {

// Reading this many counters takes about as long as recording one event.
constexpr std::int64_t reads_per_event = 8;

}  // namespace

void EntryHistory::follow(const Tally& tally, std::pmr::memory_resource& memory) {
  auto* const series = new (memory.allocate(sizeof(Series), alignof(Series))) Series;
  series->tally = &tally;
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

void EntryHistory::leave(const Activity& activity, Ticks spent, std::int64_t& credit) noexcept {
  const std::uint64_t signature = activity.signature - signature_at_entry_;
  if (signature == 0 && activity.unwanted != unwanted_at_entry_) return paused_.add(spent);
  if (!is_whole() || (entries() != 0 && signature == latest_signature_)) return entries_.add(1);

  if (entries() == 0) {
    first_spent_.set(spent);
    first_timed_.set(activity.timed - timed_at_entry_);
  }
  const std::uint64_t repeats = entries() - entries_settled_.get();
  std::array<std::uint64_t, 4> by_kind{};
  for (const Series* known = newest(); known != nullptr; known = known->older) {
    auto& series = const_cast<Series&>(*known);  // Only other threads must not change it.
    const Tally& tally = *series.tally;
    const std::uint64_t count = tally.count.get();
    credit += reads_per_event * static_cast<std::int64_t>(count - series.settled.get());
    settle(series, count, repeats);
    if (entries() == 0) series.bytes_in_first.set(tally.amounts.of(count).value_or(Amounts{}).total);
    by_kind[static_cast<std::size_t>(tally.kind) - 1] += count;
  }
  for (std::size_t i = 0; i < kinds_.size(); ++i) settle(kinds_[i], by_kind[i], repeats);
  latest_signature_ = signature;
  entries_.add(1);
  entries_settled_.set(entries());
  credit -= size_;
  if (credit >= 0) return;
  give_up();
  credit = 0;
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
  return result;
}

}  // namespace kstat::tool
