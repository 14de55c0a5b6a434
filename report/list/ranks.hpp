// How a kernel's launches and time are spread over the ranks of its program.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

struct Spread {
  std::uint64_t least = 0;
  double mean = 0;
  std::uint64_t most = 0;

  // How far the greatest is above the mean, as a fraction of the mean. Empty if all are zero.
  std::optional<double> imbalance() const;
};

// A rank that never launched the kernel counts with zero. Runs with one rank number are summed, and a process without
// a number is a rank by itself.
struct RankGroup {
  std::string_view program;
  const KernelRow* row = nullptr;  // Null for all of the program's kernels together.
  std::uint64_t ranks = 0;
  std::uint64_t ranks_launching = 0;
  Spread launches;
  std::optional<Spread> time;  // Empty if a rank has launches but no time.
  std::optional<std::uint32_t> slowest_rank;
};

// First each program's total over `rows`, then the kernels that ran, in the order of `rows`.
std::vector<RankGroup> by_rank(const Profile& profile, const std::vector<KernelRow>& rows);

// Totals stay first. Then come the kernels whose slowest rank is the most time above the mean.
void sort_by_excess(std::vector<RankGroup>& groups);

}  // namespace kstat
