// One kernel's bytes, lines and advice as CSV and JSON. A column is only ever added, and at the end.
#pragma once

#include "explain/advice.hpp"
#include "explain/line_rows.hpp"
#include "model/members/layout_rows.hpp"
#include "render/table.hpp"

namespace kstat {

// `usage` is empty if the reads are not known.
std::vector<render::Column<LayoutRow>> member_columns(const std::optional<Usage>& usage);
std::vector<render::Column<const Layout*>> layout_columns();

std::vector<render::Column<LineRow>> line_columns(const DeviceCode& code);

struct AdviceRow {
  const KernelRow* row;
  Advice advice;
};

std::vector<render::Column<AdviceRow>> advice_columns();

}  // namespace kstat
