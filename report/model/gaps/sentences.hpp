// Gaps for people and for programs.
#pragma once

#include "model/gaps/gap.hpp"
#include "render/page.hpp"
#include "render/table.hpp"

namespace kstat {

inline constexpr std::string_view see_all_gaps = " See --all-gaps.";

// As "Not checked: a; b; and 2 more.", which with `see_all_gaps` fits two lines of 80 columns. None if there is no gap.
std::vector<std::string> brief_gap_lines(const Gaps& gaps);

// Each gap, with its causes and its remedy below it.
std::vector<std::string> full_gap_lines(const Gaps& gaps);

// Those two leave out the errors, which are sure faults and so lead the verdict. With any gap it is not a good one.
void weigh_gaps(Verdict& verdict, const Gaps& gaps);

// For a web page, which has room: all gaps go below the verdict, and their causes and remedies to the notices.
void add_gaps(Page& page, const Gaps& gaps);

// JSON's table `unchecked`.
render::RowTable<Gap> gap_table(const Gaps& gaps);

}  // namespace kstat
