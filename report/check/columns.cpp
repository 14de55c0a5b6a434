#include "check/columns.hpp"

#include "model/columns/borrowed_column.hpp"
#include "model/columns/cells.hpp"

namespace kstat {
namespace {

using render::Column;
using render::Value;

// For the architecture that the finding is about.
const DeviceCode& code_of(const CheckFinding& finding) {
  static const DeviceCode nothing_known;
  if (finding.code != nullptr) return *finding.code;
  return finding.row != nullptr ? finding.row->shown_code() : nothing_known;
}

}  // namespace

std::vector<Column<CheckFinding>> check_columns() {
  using F = const CheckFinding&;
  const auto kernel = [](std::string_view name) {
    return borrowed_column<CheckFinding>("", name, [](F one) { return one.row; });
  };
  return {{"fails", [](F one) { return Value(one.fails); }},
          {"fault", [](F one) { return Value::unless_empty(one.rule); }},
          {"criterion", [](F one) { return Value::unless_empty(one.demand.criterion); }},
          kernel("program"),
          kernel("kernel_id"),
          kernel("name"),
          kernel("label"),
          kernel("functor_size"),
          kernel("closure_size"),
          kernel("mechanism"),
          kernel("evidence"),
          {"max_functor_size", [](F one) { return Value(one.demand.limits.functor_size); }},
          {"max_closure_size", [](F one) { return Value(one.demand.limits.closure_size); }},
          {"max_mechanism", [](F one) { return word_value(one.demand.limits.mechanism.value_or(Mechanism::unknown)); }},
          {"severity", [](F one) { return word_value(one.severity); }},
          {"message", [](F one) { return Value(one.message); }},
          {"remedy", [](F one) { return Value::unless_empty(one.remedy); }},
          kernel("closure_min"),
          kernel("closure_max"),
          {"arch", [](F one) { return Value::unless_empty(code_of(one).arch); }},
          {"registers", [](F one) { return Value(code_of(one).registers); }},
          {"stack_bytes", [](F one) { return Value(code_of(one).stack_bytes); }},
          {"occupancy", [](F one) { return Value(code_of(one).occupancy()); }},
          {"max_registers", [](F one) { return Value(one.demand.limits.registers); }},
          {"max_stack", [](F one) { return Value(one.demand.limits.stack_bytes); }},
          {"guessed_match", [](F one) { return Value::unless_empty(one.guessed_match()); }},
          {"file", [](F one) { return Value::unless_empty(source_of(one).file); }},
          {"line", [](F one) { return Value(source_of(one).line); }},
          {"kind", [](F one) { return one.is_gap ? Value() : Value::unless_empty(word(one.kind)); }},
          {"member", [](F one) { return Value::unless_empty(one.member); }}};
}

}  // namespace kstat
