// The sentences above a report's table.
#pragma once

#include "lint/lint.hpp"
#include "list/pieces.hpp"
#include "render/page.hpp"

namespace kstat {

// It says "Nothing to tune" only where there is no finding, no concern and no gap. The caller names the gaps.
Verdict report_verdict(const Profile& profile, const std::vector<KernelRow>& rows, const LintResult& found,
                       const std::vector<Concern>& concerns, const Priorities& priorities, const Gaps& gaps);

}  // namespace kstat
