// The sentences above and below a report's table.
#pragma once

#include "lint/lint.hpp"
#include "render/page.hpp"

namespace kstat {

// It says "Nothing to tune" only where there is no gap. The caller names the gaps.
Verdict report_verdict(const Profile& profile, const std::vector<KernelRow>& rows, const LintResult& found,
                       const Gaps& gaps);

// Whether it launches through constant or global memory, and a smaller size would change that.
bool must_shrink(const KernelRow& row);

// Of those kernels, the one that launches most. Null if there is none.
const KernelRow* most_pressing(const std::vector<KernelRow>& rows);

// How many bytes that kernel must lose, and the command that explains it if there is a `database`. Empty if none must.
std::vector<std::string> next_step(const std::vector<KernelRow>& rows, const std::string& database = {},
                                   const std::string& options = {});
// The same for one of `rows` that `must_shrink`.
std::vector<std::string> next_step_for(const KernelRow& row, const std::vector<KernelRow>& rows,
                                       const std::string& database, const std::string& options);

}  // namespace kstat
