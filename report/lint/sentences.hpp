// What is said of lint's findings, by lint itself and by the other commands.
#pragma once

#include "lint/lint.hpp"
#include "render/page.hpp"
#include "render/table.hpp"

namespace kstat {

// The first leaves the gaps to a footer. The second has them, for a web page.
Page findings_page(const Side& side, const LintResult& result, std::size_t top);
Page lint_page(const Side& side, const LintResult& result, std::size_t top);

// One line, as "error captures-this in fill at tank.cpp:7: The lambda holds …".
std::string finding_line(const LintFinding& finding);

// The lines of the first few errors, indented.
std::vector<std::string> first_error_lines(const LintResult& result);

// What a report says before all else. Nothing where no finding can do harm.
std::vector<std::string> lint_summary(const LintResult& result);

// What explain says of one kernel. It leaves out what explain says in other words: a copy of the closure on the stack,
// and a host container that is no error.
void write_findings(std::ostream& out, const Profile& profile, const KernelRow& row, const LintOptions& options,
                    const render::Terminal& terminal);

// What a diff says of the findings that the old build lacks.
std::vector<std::string> new_finding_lines(const LintResult& result, std::size_t top);

}  // namespace kstat
