// What makes a kernel worth working on.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// One entry of a table, in which the gravest comes first. So the lower address is the graver cause.
struct Cause {
  bool is_in_code;  // It is judged on each architecture, and has lines.
  // How much of it there is, or zero.
  std::uint64_t (*amount)(const KernelRow&, const DeviceCode&);
  std::string (*reason)(const KernelRow&, const DeviceCode&);  // A sentence without its subject or full stop.
  std::string (*remedy)(const KernelRow&, const DeviceCode&);  // What to try first, in whole sentences.
  SourceLine (*source)(const KernelRow&, const DeviceCode&) = nullptr;
  // For a verdict's count of kernels, where the cause is in the code.
  const char* of_one = nullptr;
  const char* of_many = nullptr;
};

struct Concern {
  const KernelRow* row;
  const Cause* cause;
  const DeviceCode* code;  // The architecture that has the most of it.
  std::uint64_t amount;

  // Kokkos's own kernels and those that never ran are nothing to work on.
  bool is_the_users() const { return !row->is_kokkos_own() && !row->never_ran(); }
};

// In the order of the rows, and then the gravest first.
std::vector<Concern> concerns_of(const std::vector<KernelRow>& rows);

// As "2 kernels spill registers, 1 has slow code." Empty if no kernel of the user's has a cause in its code.
std::vector<std::string> concern_counts(const std::vector<Concern>& concerns);

// Whether it launches through constant or global memory, and a smaller size would change that.
bool must_shrink(const KernelRow& row);

// How many bytes a kernel that `must_shrink` has to lose, as a Cause's reason.
std::string shrinking_reason(const KernelRow& row);

}  // namespace kstat
