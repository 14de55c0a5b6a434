#include "diff/columns.hpp"

#include "model/columns/borrowed_column.hpp"
#include "model/columns/cells.hpp"
#include "model/summary/heading.hpp"
#include "profile/ids.hpp"

namespace kstat {

using render::Column;
using render::Value;

std::vector<Column<KernelChange>> change_columns() {
  using C = const KernelChange&;
  const auto either = [](std::string_view name) {
    return borrowed_column<KernelChange>("", name, [](C one) { return &one.row(); });
  };
  std::vector<Column<KernelChange>> columns{{"change", [](C one) { return word_value(one.change); }},
                                            either("program"),
                                            either("name"),
                                            either("label"),
                                            {"growth", [](C one) { return Value(one.growth()); }},
                                            {"guessed", [](C one) { return Value(one.guessed); }}};
  for (const KernelColumn& column : kernel_column_table()) {
    if (!column.in_diff) continue;
    columns.push_back(borrowed_column<KernelChange>("old_", column.name, [](C one) { return one.before; }));
    columns.push_back(borrowed_column<KernelChange>("new_", column.name, [](C one) { return one.after; }));
  }
  return columns;
}

std::vector<MemberChangeRow> member_change_rows(const std::vector<KernelChange>& changes) {
  std::vector<MemberChangeRow> rows;
  for (const KernelChange& change : changes) {
    for (const MemberChange& member : change.members) rows.push_back({&change, &member});
  }
  return rows;
}

std::vector<Column<MemberChangeRow>> member_change_columns() {
  using M = const MemberChangeRow&;
  return {{"new_kernel_id", [](M one) { return Value(id_text(one.kernel->row().id)); }},
          {"member", [](M one) { return Value(one.member->path); }},
          {"type", [](M one) { return Value::unless_empty(one.member->type); }},
          {"old_size", [](M one) { return Value(one.member->old_size); }},
          {"new_size", [](M one) { return Value(one.member->new_size); }}};
}

std::vector<Column<const Side*>> side_columns() {
  using S = const Side* const&;
  return {{"input", [](S side) { return Value(side->name); }},
          {"summary", [](S side) { return Value(heading(side->profile, side->rows)); }}};
}

}  // namespace kstat
