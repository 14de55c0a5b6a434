// A diff for people.
#pragma once

#include "model/match/changes.hpp"
#include "render/page.hpp"

namespace kstat {

struct Comparison {
  const Side& before;
  const Side& after;
  std::vector<KernelChange> changes;

  // Kokkos launches no kernel of either.
  bool is_foreign() const;
};

// The word for a change in a table's row, and the longer phrase in the verdict, which contains that word.
std::string_view change_text(Change change);
std::string_view change_phrase(Change change);

// As "+ speed (double): 8 bytes", for the largest few.
std::vector<std::string> member_lines(const KernelChange& change);

// The old name of a renamed kernel, those lines, and one as "64-bit divisions: 0 → 2" for each costly operation whose
// count changed.
std::vector<std::string> detail_lines(const KernelChange& change);

// What differs between the inputs besides their code.
std::vector<std::string> comparison_notices(const Comparison& comparison);

// The table has the first `top` of `shown`.
Page diff_page(const Comparison& comparison, const std::vector<KernelChange>& shown, std::size_t top,
               bool folds_kokkos);

}  // namespace kstat
