// Finds each kernel again in another build. docs/check.md says what counts as evidence.
#pragma once

#include <map>
#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

// It points into both sides' rows. One of the two is null for a kernel that has no partner.
struct Match {
  const KernelRow* before = nullptr;
  const KernelRow* after = nullptr;
  bool is_doubtful = false;  // A guess, which must neither excuse a kernel nor lend it facts.
  bool is_renamed = false;   // No name joins them, but only their figures or members.
};

// For new kernels, the old ones that they may come from, though those have other partners.
struct Origins {
  std::map<const KernelRow*, const KernelRow*> splits;  // It seems to be the old one with more template arguments.
  std::map<const KernelRow*, const KernelRow*> rivals;  // It fits the old one as well as that one's partner does.
};

enum class Sources : std::uint8_t { may_differ, same };

// Each row is in one match; but a scanned site is in one for each label under which the other side launched it, and
// a kernel in one for each program that has a copy of it now. The order of the rows makes no difference.
std::vector<Match> match_kernels(const Side& before, const Side& after, Sources sources, Origins* origins = nullptr);

}  // namespace kstat
