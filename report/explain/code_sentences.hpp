// A kernel's instructions, and the findings about them, in words.
#pragma once

#include <ostream>

#include "model/findings/finding.hpp"
#include "render/text_table.hpp"

namespace kstat {

// As "80 instructions, with 12 FP64 operations and 1 compare-and-swap loop".
std::string counts_text(const CodeCounts& counts);

// The size of its code, its copies and its counts. Empty if none of them is known.
std::string code_sentence(const KernelRow& row);

// Why its instructions were not counted, and what to do, as the end of a sentence.
std::string why_uncounted(const KernelRow& row);

// As "warning cas-loop at bins.cpp:7: 1 compare-and-swap loop."
std::string code_finding_line(const Finding& finding);

// What the lack of a line table hides, and its remedy.
std::string no_lines_sentence(const KernelRow& row, const DeviceCode& code);

// After an empty line, each finding with its remedy, and then why any lines are not known. Nothing if there is nothing
// to say.
void write_code_findings(std::ostream& out, const KernelRow& row, const render::Terminal& terminal);

}  // namespace kstat
