// Gaps for people and for programs.
#pragma once

#include "model/gaps/gap.hpp"
#include "render/page.hpp"
#include "render/table.hpp"

namespace kstat {

// As "Not checked: a; b.", without the errors. Empty if there is nothing to say.
std::string not_checked(const Gaps& gaps);

// The gaps' details, and then their remedies.
std::vector<std::string> gap_notices(const Gaps& gaps);

// The errors and `not_checked` go below the verdict, which is then no longer a good one. The rest goes to the notices.
void add_gaps(Page& page, const Gaps& gaps);

// The same lines, for a command that has no page.
std::vector<std::string> gap_lines(const Gaps& gaps);

// JSON's table `unchecked`.
render::RowTable<Gap> gap_table(const Gaps& gaps);

}  // namespace kstat
