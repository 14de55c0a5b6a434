// A report's tables for people. Past `top` rows the rest become one, so that each column adds up to its total.
#pragma once

#include "analysis/groups.hpp"
#include "render/text_table.hpp"

namespace kstat::views {

// With a ? if it is borderline.
std::string mechanism_text(const Placement& placement);

// The name of each shown kernel, with the start of its ID if another of `all` has the same.
std::vector<std::string> distinct_names(const std::vector<const KernelRow*>& shown, const std::vector<KernelRow>& all);

render::TextTable text_table(const std::vector<KernelRow>& rows, std::size_t top);
render::TextTable text_table(const std::vector<SizeGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<MechanismGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<RegionGroup>& groups, std::size_t top);

}  // namespace kstat::views
