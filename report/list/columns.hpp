// The columns of CSV and JSON. Users' programs read them, so a column is only ever added, and at the end.
#pragma once

#include "list/groups.hpp"
#include "model/columns/kernel_columns.hpp"
#include "render/table.hpp"

namespace kstat {

using render::Column;

std::vector<Column<SizeGroup>> size_columns();
std::vector<Column<MechanismGroup>> mechanism_columns();
std::vector<Column<RegionGroup>> region_columns();

using RunRow = const std::pair<const Id, Run>*;

// In the order in which they started.
std::vector<RunRow> run_rows(const Profile& profile);
std::vector<Column<RunRow>> run_columns();

// A row of the functor-size tool's `size,count,name`.
struct FunctorSizeRow {
  std::uint64_t size;
  std::string_view name;
  Totals totals;
};

// One for each pair of label and size, in the order of `rows`. Kernels of unknown size are left out.
std::vector<FunctorSizeRow> functor_size_rows(const std::vector<KernelRow>& rows);
std::vector<Column<FunctorSizeRow>> functor_size_columns();

}  // namespace kstat
