#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/rows/rows.hpp"
#include "model/tuning/tuning_gaps.hpp"

namespace kstat {

// What became of a tuning header.
struct TuningCoverage {
  std::set<std::string> unfitting_rules;
  std::set<std::string> ignored_rules;  // They fit only kernels that Kokkos cannot launch that way.
  TuningFaults faults;
  std::uint64_t rules = 0;
  std::optional<std::uint64_t> threshold;
  std::uint64_t differing_files = 0;
  std::uint64_t split_kernels = 0;
  bool is_idle = false;
  bool is_unread = false;  // Kernels were built with one, but no binary was there to give its rules.
};

TuningCoverage coverage_of_tuning(const Profile& profile, const std::vector<KernelRow>& rows);

}  // namespace kstat
