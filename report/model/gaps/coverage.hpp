// What a check could not look at.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/rows/rows.hpp"
#include "model/tuning/tuning_coverage.hpp"

namespace kstat {

// Kokkos's own kernels are in none of the counts.
struct Coverage {
  std::vector<std::string> unused_lines;  // As "budget.csv:3".
  std::set<std::string> incomplete_inputs;
  std::set<std::string> files_that_lost_the_hook;
  std::set<std::string> unhooked_files;  // Of a host build, but for those that the baseline has.
  std::set<std::string> missing_libraries;
  std::set<std::string> shared_libraries;  // One file, which both the input and the baseline led to.
  std::vector<std::string> unread_folders;
  std::uint64_t unhooked = 0;
  std::uint64_t never_hooked = 0;
  std::uint64_t in_baseline = 0;
  std::uint64_t missing = 0;  // Of those.
  std::uint64_t not_compared = 0;
  std::uint64_t allowed_new = 0;
  std::uint64_t without_limit = 0;
  std::uint64_t borderline = 0;
  std::uint64_t without_partner = 0;
  std::uint64_t unknown_resources = 0;
  std::uint64_t guessed_resources = 0;  // Kernels that are no worse than a doubtful match.
  std::set<std::string> archs_without_occupancy;
  std::set<std::string> new_archs;  // The baseline has no code for them.
  TuningCoverage tuning;
  // For lint.
  std::uint64_t without_members = 0;
  std::uint64_t unseen_pointers = 0;
  std::uint64_t glimpsed_pointers = 0;  // Kernels whose pointers a run saw, and found nothing wrong with.
  std::uint64_t of_host_build = 0;
  std::uint64_t with_unread_code = 0;  // And with a finding that it would settle.
  std::string why_unread;
  std::vector<std::string> unused_exceptions;
};

// A GPU build does, so its files without the hook hide none.
bool lists_unhooked_kernels(const std::vector<KernelRow>& rows);

// What the runs and scans say of themselves, whatever their kernels. `baseline` may be null.
Coverage coverage_of_inputs(const Side& side, const Side* baseline);

}  // namespace kstat
