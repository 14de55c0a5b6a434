// A diff as CSV and JSON. A column is only ever added, and at the end.
#pragma once

#include "model/match/changes.hpp"
#include "render/table.hpp"

namespace kstat {

std::vector<render::Column<KernelChange>> change_columns();

struct MemberChangeRow {
  const KernelChange* kernel;
  const MemberChange* member;
};

std::vector<MemberChangeRow> member_change_rows(const std::vector<KernelChange>& changes);
std::vector<render::Column<MemberChangeRow>> member_change_columns();

std::vector<render::Column<const Side*>> side_columns();

}  // namespace kstat
