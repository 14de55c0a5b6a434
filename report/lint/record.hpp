// What lint made of a baseline, and which findings are new since then.
#pragma once

#include "lint/lint.hpp"

namespace kstat {

// By kernel. Null stands for host code.
using LintRecords = std::map<const KernelRow*, LintRecord>;

// A lock's are those that it holds.
LintRecords lint_records(const Side& side);

// The findings of `after` that `before` lacks, or has only as warnings or as harmless. A doubtful match excuses none.
// One that `before` could not have shown becomes a gap.
LintResult new_findings(const Side& before, const Side& after, const std::vector<KernelChange>& changes,
                        LintOptions options);

}  // namespace kstat
