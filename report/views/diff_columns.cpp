#include "views/diff_columns.hpp"

#include "store/ids.hpp"
#include "views/summary.hpp"

namespace kstat::views {
namespace {

using render::Column;
using render::Value;
using Row = const KernelRow&;

Value id(Row row) { return Value(id_text(row.id)); }
Value functor_size(Row row) { return row.site != nullptr ? Value(row.site->functor_size) : Value(); }
Value closure_size(Row row) { return Value(row.placement.closure_size); }
Value mechanism(Row row) { return Value::unless_empty(word(row.placement.mechanism)); }
Value evidence(Row row) { return Value::unless_empty(word(row.placement.evidence)); }
Value launches(Row row) { return Value(row.totals.launches); }
Value total_ns(Row row) { return Value(row.totals.total_ns); }

template <Value (*Fact)(Row)>
Value old(const KernelChange& change) {
  return change.before != nullptr ? Fact(*change.before) : Value();
}

template <Value (*Fact)(Row)>
Value now(const KernelChange& change) {
  return change.after != nullptr ? Fact(*change.after) : Value();
}

template <Value (*Fact)(Row)>
Value found(const Finding& finding) {
  return Fact(*finding.row);
}

}  // namespace

std::vector<Column<KernelChange>> change_columns() {
  using C = const KernelChange&;
  return {{"change", [](C one) { return Value::unless_empty(word(one.change)); }},
          {"program", [](C one) { return Value::unless_empty(one.row().program); }},
          {"name", [](C one) { return Value(one.row().name); }},
          {"label", [](C one) { return Value(one.row().kernel->label); }},
          {"growth", [](C one) { return Value(one.growth()); }},
          {"guessed", [](C one) { return Value(one.guessed); }},
          {"old_kernel_id", old<id>},
          {"new_kernel_id", now<id>},
          {"old_functor_size", old<functor_size>},
          {"new_functor_size", now<functor_size>},
          {"old_closure_size", old<closure_size>},
          {"new_closure_size", now<closure_size>},
          {"old_mechanism", old<mechanism>},
          {"new_mechanism", now<mechanism>},
          {"old_evidence", old<evidence>},
          {"new_evidence", now<evidence>},
          {"old_launches", old<launches>},
          {"new_launches", now<launches>},
          {"old_total_ns", old<total_ns>},
          {"new_total_ns", now<total_ns>}};
}

std::vector<Column<Finding>> finding_columns() {
  using F = const Finding&;
  return {{"fails", [](F one) { return Value(one.fails()); }},
          {"fault", [](F one) { return Value::unless_empty(word(one.fault)); }},
          {"criterion", [](F one) { return Value::unless_empty(one.criterion); }},
          {"program", [](F one) { return Value::unless_empty(one.row->program); }},
          {"kernel_id", found<id>},
          {"name", [](F one) { return Value(one.row->name); }},
          {"label", [](F one) { return Value(one.row->kernel->label); }},
          {"functor_size", found<functor_size>},
          {"closure_size", found<closure_size>},
          {"mechanism", found<mechanism>},
          {"evidence", found<evidence>},
          {"max_functor_size", [](F one) { return Value(one.limits.functor_size); }},
          {"max_closure_size", [](F one) { return Value(one.limits.closure_size); }},
          {"max_mechanism",
           [](F one) { return Value::unless_empty(word(one.limits.mechanism.value_or(Mechanism::unknown))); }}};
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
  return {{"new_kernel_id", [](M one) { return now<id>(*one.kernel); }},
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

}  // namespace kstat::views
