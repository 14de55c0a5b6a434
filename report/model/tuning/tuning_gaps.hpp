// Kernels that a tuning header moved and should not have.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

// Each holds kernels' names.
struct TuningFaults {
  std::set<std::string> strangers;  // Moved by a rule that was written for other kernels.
  std::set<std::string> self_writing;
  std::set<std::string> collapsed;
  std::set<std::string> with_smaller_block;
};

// `notes` has the greatest value of each note in any run.
TuningFaults faults_of_tuning(const Profile& profile, const std::vector<KernelRow>& rows,
                              const std::map<std::string, std::uint64_t>& notes);

}  // namespace kstat
