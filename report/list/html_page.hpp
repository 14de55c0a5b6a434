// A report as a web page.
#pragma once

#include "html/document.hpp"
#include "lint/lint.hpp"
#include "list/work_list.hpp"

namespace kstat {

inline constexpr std::size_t most_regions_in_page = 60;

bool has_regions(const Profile& profile);

// `shown` are those of the side's kernels that a filter kept, in their order, and `found` is lint's result for them.
// `work` points into them. The time step and the regions are of them all.
void write_report_html(std::ostream& out, html::Document document, const Side& side,
                       const std::vector<KernelRow>& shown, LintResult found, const WorkList& work);

}  // namespace kstat
