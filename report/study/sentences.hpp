// A study in words and tables, for people.
#pragma once

#include <ostream>

#include "render/text_table.hpp"
#include "study/study.hpp"

namespace kstat {

std::string study_heading(const Study& study);

// The usual size, and the share of the argument mechanism under each scenario.
std::vector<std::string> study_findings(const Study& study);

// What is left out, and what is estimated from what.
std::vector<std::string> study_notices(const Study& study);

void write_study(std::ostream& out, const Study& study, const render::Terminal& terminal);

}  // namespace kstat
