// The steps that two runs of different lengths both have.
#pragma once

#include "steps/step.hpp"

namespace kstat {

// Two runs' counts of one thing, for the same steps.
struct PairedCounts {
  Streaks before;
  Streaks after;
};

class CommonSteps {
 public:
  // It leaves out the last step of the shorter run, which may do what only a last step does.
  CommonSteps(const Step& before, const Step& after);

  std::uint64_t size() const;
  // For as many of these steps as both runs listed, which may be none. Each streak is as long as its partner.
  PairedCounts paired(const EntryCounts& before, const EntryCounts& after) const;

 private:
  struct Span {
    std::uint64_t first_before;
    std::uint64_t first_after;
    std::uint64_t steps;
  };

  std::vector<Span> spans_;
};

}  // namespace kstat
