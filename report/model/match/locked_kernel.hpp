// A kernel as a lock holds it. Against a lock, both sides are matched in this form.
#pragma once

#include "model/match/written_types.hpp"

namespace kstat {

struct OrderedKernel {
  LockedKernel kernel;  // Without its device code and what lint found.
  SourceOrder order;
};

OrderedKernel locked_kernel(const KernelRow& row);

}  // namespace kstat
