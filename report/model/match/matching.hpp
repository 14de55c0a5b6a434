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
  bool is_renamed = false;   // No name is left of the old one, but all its figures are.
};

// For each new kernel that seems to be an old one with more template arguments, that old one. Its partner is a sibling.
using Splits = std::map<const KernelRow*, const KernelRow*>;

enum class Sources : std::uint8_t { may_differ, same };

// Each row is in one match; but a scanned site is in one for each label under which the other side launched it. The
// order of the rows makes no difference.
std::vector<Match> match_kernels(const Side& before, const Side& after, Sources sources, Splits* splits = nullptr);

}  // namespace kstat
