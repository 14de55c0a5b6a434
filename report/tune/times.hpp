// Tells a real difference between two sets of measured times from noise.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "profile/words.hpp"

namespace kstat {

// Nanoseconds, one for each run.
using Times = std::vector<std::uint64_t>;

inline constexpr std::uint64_t fewest_runs = 5;
inline constexpr std::uint64_t usual_runs = 7;
inline constexpr std::uint64_t most_runs = 50;

// `times` is not empty.
std::uint64_t median(Times times);

// Whether `times` is less than `than` beyond the noise. docs/tuning.md says what that takes.
bool is_faster(const Times& times, const Times& than);

// The fastest mechanism among those that are faster than Kokkos's own choice, which took `own`. `unknown` if none is.
Mechanism choose_by_time(const Times& own, const std::map<Mechanism, Times>& others);

}  // namespace kstat
