// The parts of a page below its kernels. An input with no regions gets no section for them.
#pragma once

#include "html/document.hpp"
#include "lint/lint.hpp"
#include "steps/step.hpp"

namespace kstat::html {

void add_findings(Document& document, const Side& side, const LintResult& result);
void add_step(Document& document, const std::string& title, const Side& side, const Step& step);
void add_regions(Document& document, const Profile& profile, const std::vector<KernelRow>& rows);
void add_region_changes(Document& document, const Side& before, const Side& after);

}  // namespace kstat::html
