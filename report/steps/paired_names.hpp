// The counts of each name in the steps of two runs.
#pragma once

#include "steps/step.hpp"

namespace kstat {

// The lines of one name in one run.
struct NameTotal {
  double mean = 0;
  bool varies = false;
  std::optional<CountRange> range = CountRange{};  // Of several lines, it is no narrower than their sum's.
  EntryCounts by_step;
  double in_run = 0;  // Over all ranks, whether in a step or not.
  bool has_others = false;
};

struct PairedName {
  const StepLine* line;  // The new one, if there is one.
  NameTotal before = {};
  NameTotal after = {};
};

// A name is the same after its line has moved, and where only one run had enough of its kind to show it with a `*`.
std::vector<PairedName> paired_names(const Step& before, const Step& after);

// Those of one step, as `after`, with one for each stable label.
std::vector<PairedName> names_for_lock(const Step& step);

}  // namespace kstat
