// The size of device code, for people and for programs.
#pragma once

#include "list/code_groups.hpp"
#include "render/page.hpp"
#include "render/table.hpp"

namespace kstat {

// Throws an Error that says where sizes come from, if `side` has none.
void require_code_sizes(const Side& side, const std::vector<CodeCopy>& copies);

// The total, the first `top` groups, and what would make the code smaller. It has no heading.
Page code_page(const std::vector<CodeCopy>& copies, const std::vector<CodeGroup>& groups, Grouping by, std::size_t top);

// Of the kernels that run on a GPU, how many no total includes. Empty if there are none.
std::vector<std::string> unsized_notices(const std::vector<KernelRow>& rows, const std::vector<CodeCopy>& copies);

// The last heading of a table of groups, and a group's cell under it.
std::string code_group_title(Grouping by);
std::string code_group_text(const std::string& name);

// Users' programs read these, so a column is only ever added, and at the end.
std::vector<render::Column<CodeGroup>> code_group_columns(Grouping by);

}  // namespace kstat
