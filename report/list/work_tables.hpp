// What to work on, as the tables from which report.js draws it.
#pragma once

#include "html/packed_table.hpp"
#include "list/work_list.hpp"

namespace kstat {

struct WorkTables {
  // The items' kernels are among `rows`, and are known by their indexes there.
  WorkTables(const WorkList& work, const std::vector<KernelRow>& rows);

  std::size_t bytes() const { return lines.bytes() + kernels.bytes(); }

  html::PackedTable lines{"work_lines", {"item", "kind", "text"}};
  html::PackedTable kernels{"work_kernels", {"item", "kernel"}};
};

}  // namespace kstat
