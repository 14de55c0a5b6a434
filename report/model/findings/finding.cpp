#include "model/findings/finding.hpp"

#include "model/rows/naming.hpp"
#include "profile/ids.hpp"

namespace kstat {

const Layout* source_of(const Finding& finding) {
  const KernelRow* const row = finding.row;
  return row != nullptr && row->layout != nullptr && row->layout->line ? row->layout : nullptr;
}

std::string source_text(const Finding& finding) { return finding.row != nullptr ? short_source(*finding.row) : ""; }

std::vector<render::Column<MemberFinding>> member_finding_columns() {
  using render::Value;
  using F = const MemberFinding&;
  const auto of_row = [](Value (*value)(const KernelRow&)) {
    return [value](F one) { return one.row != nullptr ? value(*one.row) : Value(); };
  };
  return {{"rule", [](F one) { return Value::unless_empty(one.rule); }},
          {"severity", [](F one) { return Value::unless_empty(word(one.severity)); }},
          {"name", [](F one) { return Value::unless_empty(one.name); }},
          {"label", of_row([](const KernelRow& row) { return Value(row.kernel->label); })},
          {"member", [](F one) { return Value(one.member); }},
          {"file", [](F one) { return source_of(one) != nullptr ? Value(source_of(one)->file) : Value(); }},
          {"line", [](F one) { return source_of(one) != nullptr ? Value(source_of(one)->line) : Value(); }},
          {"message", [](F one) { return Value((one.is_gap ? "Not checked: " : "") + one.message); }},
          {"remedy", [](F one) { return Value::unless_empty(one.remedy); }},
          {"type", [](F one) { return Value(one.type); }},
          {"program", of_row([](const KernelRow& row) { return Value::unless_empty(row.program); })},
          {"kernel_id", of_row([](const KernelRow& row) { return Value(id_text(row.id)); })}};
}

}  // namespace kstat
