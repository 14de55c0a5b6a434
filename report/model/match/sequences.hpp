// Pairs up two lists of kernels that no name tells apart, as `diff` pairs up lines.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace kstat {

// The facts of a kernel that stay the same when other kernels are edited.
struct Outline {
  std::uint64_t size = 0;
  std::uint64_t facts = 0;             // A hash of the rest that the record says.
  std::vector<std::uint64_t> members;  // Sorted hashes of their names and sizes. Empty if those are not known.
  std::uint64_t resources = 0;         // A hash of its registers and stack. It only decides among those of one outline.
};

// From 0 to 1: the hashes that both sorted lists have, over those of the longer. Zero if either is empty.
double share_in_common(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b);

// Members count only where both know theirs.
bool same_outline(const Outline& a, const Outline& b);

using Outlines = std::vector<Outline>;
using IndexPairs = std::vector<std::pair<std::size_t, std::size_t>>;

// Gives each of the shorter list a partner. Those of one outline are paired wherever they stand, and the rest by their
// order and likeness. Time and memory are linear in the lengths.
IndexPairs pair_sequences(const Outlines& before, const Outlines& after);

}  // namespace kstat
