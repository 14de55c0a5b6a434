// The thresholds that a kernel meets, also where its binary names no Kokkos version.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

class KnownLadders {
 public:
  explicit KnownLadders(const std::vector<KernelRow>& rows);

  // The ladder of the kernel's rules. A kernel without rules gets one only if all the rule sets that could have built
  // its program agree on it.
  std::optional<Ladder> of(const KernelRow& row) const;

 private:
  std::map<std::pair<std::string_view, Backend>, std::vector<const RuleSet*>> fitting_;
};

}  // namespace kstat
