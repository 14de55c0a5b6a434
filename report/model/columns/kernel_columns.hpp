// The columns of a kernel's row, for every format. Users' programs read them, so one is only ever added, and at the
// end.
#pragma once

#include <string>
#include <vector>

#include "model/rows/rows.hpp"
#include "render/table.hpp"
#include "render/text_table.hpp"

namespace kstat {

// What several rows add up to.
struct RowSum {
  std::uint64_t kernels = 0;
  std::uint64_t affected = 0;
  Totals totals;
  Totals cost;

  void add(const KernelRow& row);
};

struct KernelColumn {
  std::string_view name;
  render::Value (*value)(const KernelRow&);

  // Where it is shown besides CSV and JSON. A diff has it twice, as `old_NAME` and `new_NAME`.
  bool in_pages = false;
  bool in_page_details = false;  // A large page has these for its first kernels only.
  bool in_trace = false;
  bool in_diff = false;

  // A terminal's table shows the columns that have a `place`, the lowest first. Those go up in tens, so that a new
  // column fits between two others. The order of the entries is that of CSV, which may not change.
  int place = 0;
  render::TextTable::Heading heading = {};
  std::string (*text)(const KernelRow&) = nullptr;
  std::string (*sum_text)(const RowSum&) = nullptr;
  // If either is set, the table has the column only where it matters for a row that is shown, or gives their order.
  bool (*matters)(const KernelRow&) = nullptr;
  std::optional<Order> order = std::nullopt;
  // Its title where no kernel is launched by Kokkos. An empty one leaves the column out there.
  std::optional<std::string_view> foreign_title = std::nullopt;
};

const std::vector<KernelColumn>& kernel_column_table();

// All of them, or those that have this flag.
std::vector<render::Column<KernelRow>> kernel_columns(bool KernelColumn::*flag = nullptr);

// "run" or "target", for a kernel with no match in the other.
std::string only_in_text(const KernelRow& row);
// With a ? if it is borderline.
std::string mechanism_text(const Placement& placement);
// As "488–520" or "≥32,768". Empty where the size is exact, or has no bound.
std::string range_text(const Placement& placement);
// The size, or else its range.
std::string closure_text(const Placement& placement);

}  // namespace kstat
