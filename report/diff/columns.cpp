#include "diff/columns.hpp"

#include <algorithm>

#include "check/sentences.hpp"
#include "list/summary.hpp"
#include "model/columns/cells.hpp"
#include "model/columns/kernel_columns.hpp"
#include "profile/ids.hpp"

namespace kstat {
namespace {

using render::Column;
using render::Value;

// A column of the kernels' table, for the kernel that `row_of` finds in another kind of row.
template <class Other>
Column<Other> kernel_column(const std::string& prefix, std::string_view name,
                            const KernelRow* (*row_of)(const Other&)) {
  const std::vector<KernelColumn>& table = kernel_column_table();
  const auto value =
      std::find_if(table.begin(), table.end(), [&](const KernelColumn& one) { return one.name == name; })->value;
  return {prefix + std::string(name),
          [=](const Other& other) { return row_of(other) != nullptr ? value(*row_of(other)) : Value(); }};
}

// For the architecture that the finding is about.
const DeviceCode& code_of(const Finding& finding) {
  static const DeviceCode nothing_known;
  if (finding.kind->code != nullptr) return *finding.kind->code(finding.subject);
  return finding.subject.row != nullptr ? finding.subject.row->shown_code() : nothing_known;
}

}  // namespace

std::vector<Column<KernelChange>> change_columns() {
  using C = const KernelChange&;
  const auto either = [](std::string_view name) {
    return kernel_column<KernelChange>("", name, [](C one) { return &one.row(); });
  };
  std::vector<Column<KernelChange>> columns{{"change", [](C one) { return word_value(one.change); }},
                                            either("program"),
                                            either("name"),
                                            either("label"),
                                            {"growth", [](C one) { return Value(one.growth()); }},
                                            {"guessed", [](C one) { return Value(one.guessed); }}};
  for (const KernelColumn& column : kernel_column_table()) {
    if (!column.in_diff) continue;
    columns.push_back(kernel_column<KernelChange>("old_", column.name, [](C one) { return one.before; }));
    columns.push_back(kernel_column<KernelChange>("new_", column.name, [](C one) { return one.after; }));
  }
  return columns;
}

std::vector<Column<Finding>> finding_columns() {
  using F = const Finding&;
  const auto kernel = [](std::string_view name) {
    return kernel_column<Finding>("", name, [](F one) { return one.subject.row; });
  };
  return {
      {"fails", [](F one) { return Value(one.fails); }},
      {"fault", [](F one) { return Value::unless_empty(one.kind->name); }},
      {"criterion", [](F one) { return Value::unless_empty(one.subject.criterion); }},
      kernel("program"),
      kernel("kernel_id"),
      kernel("name"),
      kernel("label"),
      kernel("functor_size"),
      kernel("closure_size"),
      kernel("mechanism"),
      kernel("evidence"),
      {"max_functor_size", [](F one) { return Value(one.subject.limits.functor_size); }},
      {"max_closure_size", [](F one) { return Value(one.subject.limits.closure_size); }},
      {"max_mechanism", [](F one) { return word_value(one.subject.limits.mechanism.value_or(Mechanism::unknown)); }},
      {"severity", [](F one) { return word_value(one.kind->severity); }},
      {"message", [](F one) { return Value(one.sentence()); }},
      {"remedy", [](F one) { return Value::unless_empty(one.kind->remedy); }},
      kernel("closure_min"),
      kernel("closure_max"),
      {"arch", [](F one) { return Value::unless_empty(code_of(one).arch); }},
      {"registers", [](F one) { return Value(code_of(one).registers); }},
      {"stack_bytes", [](F one) { return Value(code_of(one).stack_bytes); }},
      {"occupancy", [](F one) { return Value(code_of(one).occupancy()); }},
      {"max_registers", [](F one) { return Value(one.subject.limits.registers); }},
      {"max_stack", [](F one) { return Value(one.subject.limits.stack_bytes); }},
      {"guessed_match", [](F one) { return Value::unless_empty(guessed_match(one)); }}};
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
