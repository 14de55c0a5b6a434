#include "steps/per_step.hpp"

namespace kstat {

std::uint64_t Streaks::steps() const {
  std::uint64_t sum = 0;
  for (const auto& [count, entries] : *this) sum += entries;
  return sum;
}

std::uint64_t Streaks::steps_with_any() const {
  std::uint64_t sum = 0;
  for (const auto& [count, entries] : *this) sum += count != 0 ? entries : 0;
  return sum;
}

double Streaks::total() const {
  double sum = 0;
  for (const auto& [count, entries] : *this) sum += static_cast<double>(count) * static_cast<double>(entries);
  return sum;
}

CountRange Streaks::range() const {
  CountRange all{front().count, front().count};
  for (const auto& [count, entries] : *this) all = all.widened({count, count});
  return all;
}

std::uint64_t Streaks::median() const {
  Streaks sorted = *this;
  std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.count < b.count; });
  std::uint64_t below = (steps() - 1) / 2;
  auto streak = sorted.begin();
  for (; below >= streak->entries; ++streak) below -= streak->entries;
  return streak->count;
}

}  // namespace kstat
