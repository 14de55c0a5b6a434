// The remedies of lint's gaps for a user who has named a target, and so need not be asked for one.
#pragma once

#include "model/gaps/gap.hpp"

namespace kstat {

// The same gaps, with the same names and counts.
Gaps with_target_remedies(const Gaps& gaps);

}  // namespace kstat
