// A report's tables for people. Past `top` rows the rest become one, so that each column adds up to its total.
#pragma once

#include "list/groups.hpp"
#include "render/text_table.hpp"

namespace kstat {

// The one line that stands for Kokkos's own kernels.
std::string folded_name(std::uint64_t kernels, std::uint64_t affected = 0);

// The name of each shown kernel, with the start of its ID if another of `all` has the same.
std::vector<std::string> distinct_names(const std::vector<const KernelRow*>& shown, const std::vector<KernelRow>& all);

render::TextTable text_table(const std::vector<KernelRow>& rows, std::size_t top, bool folds_kokkos);
render::TextTable text_table(const std::vector<SizeGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<MechanismGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<RegionGroup>& groups, std::size_t top);

}  // namespace kstat
