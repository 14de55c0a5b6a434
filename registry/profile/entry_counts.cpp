#include "profile/entry_counts.hpp"

#include <algorithm>
#include <charconv>

namespace kstat {

void EntryCounts::add(std::uint64_t first, std::uint64_t end, std::uint64_t count) {
  if (first >= end || count == 0) return;
  rises_[first] += count;
  rises_[end] -= count;
}

void EntryCounts::add(const EntryCounts& other) {
  add_at(0, other);
  forget_from(other.known_);
}

void EntryCounts::add_at(std::uint64_t first, const EntryCounts& other) {
  for (const Streak& streak : other.streaks()) {
    add(first, first + streak.entries, streak.count);
    first += streak.entries;
  }
}

void EntryCounts::forget_from(std::uint64_t entry) { known_ = std::min(known_, entry); }

std::vector<EntryCounts::Streak> EntryCounts::streaks(std::uint64_t first, std::uint64_t end) const {
  end = std::min(end, known_);
  std::vector<Streak> all;
  std::uint64_t count = 0;
  for (const auto& [entry, rise] : rises_) {
    if (entry >= end) break;
    if (entry > first && rise != 0) {
      all.push_back({count, entry - first});
      first = entry;
    }
    count += rise;
  }
  if (first < end) all.push_back({count, end - first});
  return all;
}

std::string EntryCounts::text() const {
  std::string text;
  for (const Streak& streak : streaks()) {
    text += (text.empty() ? "" : " ") + std::to_string(streak.count);
    if (streak.entries != 1) text += 'x' + std::to_string(streak.entries);
  }
  return text;
}

std::optional<EntryCounts> EntryCounts::parse(std::string_view text) {
  const auto take = [&](char c) {
    const bool is_next = !text.empty() && text.front() == c;
    text.remove_prefix(is_next ? 1 : 0);
    return is_next;
  };
  const auto take_number = [&](std::uint64_t& number) {
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
    return error == std::errc();
  };
  EntryCounts counts;
  std::uint64_t end = 0;
  while (!text.empty()) {
    Streak streak{0, 1};
    if ((end != 0 && !take(' ')) || !take_number(streak.count) || (take('x') && !take_number(streak.entries)) ||
        streak.entries == 0 || streak.entries >= unlimited - end)
      return std::nullopt;
    counts.add(end, end + streak.entries, streak.count);
    end += streak.entries;
  }
  counts.forget_from(end);
  return counts;
}

}  // namespace kstat
