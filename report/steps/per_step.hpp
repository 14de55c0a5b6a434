// How often something happens in a step.
#pragma once

#include <algorithm>

#include "profile/entry_counts.hpp"

namespace kstat {

// The fewest and the most in one step.
struct CountRange {
  std::uint64_t least = 0;
  std::uint64_t most = 0;

  bool is_even() const { return least == most; }
  CountRange widened(CountRange other) const { return {std::min(least, other.least), std::max(most, other.most)}; }
};

// The counts of some steps, in order.
struct Streaks : std::vector<EntryCounts::Streak> {
  std::uint64_t steps() const;
  std::uint64_t steps_with_any() const;
  double total() const;
  // These two need a step. Of two middle counts, the median is the lower.
  CountRange range() const;
  std::uint64_t median() const;
};

struct PerStep {
  double mean = 0;                                 // Of the ranks' means.
  std::optional<CountRange> range = std::nullopt;  // Over the steps of all ranks, where that is known.
  bool varies = false;                             // Between the steps of one rank.
  double lowest_rank = 0;
  double highest_rank = 0;
  std::optional<double> usual = 0.0;  // The mean of the ranks' medians. Empty if only the mean is known.
  EntryCounts by_step = {};           // Summed over the ranks, for as many steps as they listed.

  double usual_or_mean() const { return usual.value_or(mean); }
  // Most steps have none.
  bool is_rare() const { return usual == 0.0 && mean != 0; }
  // Scales a mean time or size to the usual step.
  double in_usual_step(double of_mean_step) const { return mean != 0 ? of_mean_step * usual_or_mean() / mean : 0; }
};

}  // namespace kstat
