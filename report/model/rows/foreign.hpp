// Kernels that Kokkos does not launch. They have arguments in place of a closure, and no mechanism.
#pragma once

#include <algorithm>

#include "model/rows/rows.hpp"

namespace kstat {

inline bool is_foreign(const KernelRow& row) {
  return row.site != nullptr && row.site->linkage.route == Route::foreign;
}

// False for none at all.
inline bool are_all_foreign(const std::vector<KernelRow>& rows) {
  return !rows.empty() && std::all_of(rows.begin(), rows.end(), is_foreign);
}

}  // namespace kstat
