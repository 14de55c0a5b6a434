// The limits that each kernel is held to, from whichever source, and what comes of them.
#pragma once

#include <unordered_set>

#include "check/check.hpp"

namespace kstat {

// It adds to a result, and points into that.
class Demands {
 public:
  using Rows = std::unordered_set<const KernelRow*>;

  Demands(const Side& side, CheckResult& result) : side_(side), result_(result) {}

  const Side& side() const { return side_; }
  CheckResult& result() { return result_; }
  Gaps& gaps() { return result_.gaps; }

  void add(const Demand& demand);

  // Adds the findings and the gaps. `baseline` may be null.
  void judge(const Side* baseline, bool has_limits);

  Rows unknown_resources;
  Rows exempt;  // By a budget's line with no limit.
  Rows never_hooked;
  Rows once_hooked;

 private:
  void count_unlisted(const Side* baseline);
  void count_unchecked(const KernelRow& row, bool needs_hook, bool needs_limit);

  const Side& side_;
  CheckResult& result_;
  std::vector<Demand> demands_;
};

// The architectures whose resources count.
std::set<std::string> architectures_of(const Side& side);
// Throws an Error if there is none.
void require_device_code(const Side& side);

// Each throws an Error if what the user asked for has no kernel to look at.
void demand_limits(const CheckLimits& limits, Demands& demands);
void demand_baseline(const Side& baseline, const Comparing& comparing, Demands& demands);

}  // namespace kstat
