#pragma once

#include <algorithm>

#include "model/columns/kernel_columns.hpp"

namespace kstat {

// A column of the kernels' table, for the kernel that `row_of` finds in another kind of row.
template <class Other>
render::Column<Other> borrowed_column(const std::string& prefix, std::string_view name,
                                      const KernelRow* (*row_of)(const Other&)) {
  const std::vector<KernelColumn>& table = kernel_column_table();
  const auto value =
      std::find_if(table.begin(), table.end(), [&](const KernelColumn& one) { return one.name == name; })->value;
  return {prefix + std::string(name),
          [=](const Other& other) { return row_of(other) != nullptr ? value(*row_of(other)) : render::Value(); }};
}

}  // namespace kstat
