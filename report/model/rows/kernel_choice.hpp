// From what a user types to one kernel, and back.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// The fewest edits that turn `word` into `name`, or into any part of it.
std::size_t edits_between(std::string_view word, std::string_view name, bool any_part = false);

struct KernelChoice {
  // One row for each kernel that the word names. A kernel's label and shown name come before its IDs and their
  // prefixes, and those before its functor's type and before another letter case.
  std::vector<const KernelRow*> matches;
  std::vector<const KernelRow*> nearest;  // With no match, the rows that have the most similar names.
};

KernelChoice choose_kernel(const std::vector<KernelRow>& rows, std::string_view word);

// A word that chooses `row` alone: its name if that is unique and fit to type, else a prefix of its ID.
std::string word_for(const KernelRow& row, const std::vector<KernelRow>& rows);

}  // namespace kstat
