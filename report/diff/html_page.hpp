// A diff as a web page.
#pragma once

#include "diff/sentences.hpp"
#include "html/document.hpp"
#include "lint/lint.hpp"
#include "steps/step_change.hpp"

namespace kstat {

// `step` may be null.
void write_diff_html(std::ostream& out, html::Document document, const Comparison& comparison, const LintResult& found,
                     const StepChange* step);

}  // namespace kstat
