// The thresholds that a kernel meets, also where its binary names no Kokkos version.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

class KnownLadders {
 public:
  explicit KnownLadders(const std::vector<KernelRow>& rows);

  // That of its rules. Without rules, the one that all rule sets share which fit every such kernel of its program.
  std::optional<Ladder> of(const KernelRow& row) const;

 private:
  std::map<std::pair<std::string_view, Backend>, std::vector<const RuleSet*>> fitting_;
};

}  // namespace kstat
