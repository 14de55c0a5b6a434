// A report's tables for people. Past `top` rows the rest become one, so that each column adds up to its total.
#pragma once

#include "list/groups.hpp"
#include "render/text_table.hpp"

namespace kstat {

struct KernelTableChoice {
  std::size_t top;
  bool folds_kokkos;
  Order order;  // That of the rows.
  // If not all of a scan's kernels fit, each template gets one row before any gets a second.
  bool may_skip_instantiations;
};

render::TextTable text_table(const std::vector<KernelRow>& rows, const KernelTableChoice& choice);
render::TextTable text_table(const std::vector<SizeGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<MechanismGroup>& groups, std::size_t top);
render::TextTable text_table(const std::vector<RegionGroup>& groups, std::size_t top);

// An empty table with the `first` columns, then those of `region_cells`, then the region's name.
render::TextTable region_table(std::vector<render::TextTable::Heading> first);
std::vector<std::string> region_cells(const RegionGroup& group);

}  // namespace kstat
