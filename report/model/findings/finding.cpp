#include "model/findings/finding.hpp"

#include "classify/type_text.hpp"
#include "profile/ids.hpp"

namespace kstat {

SourceLine source_of(const Finding& finding) {
  if (finding.source.line) return finding.source;
  const Layout* const layout = finding.row != nullptr ? finding.row->layout : nullptr;
  return layout != nullptr && layout->line ? SourceLine{layout->file, layout->line} : SourceLine{};
}

std::string source_text(const SourceLine& source) {
  return source.line ? std::string(without_folder(source.file)) + ':' + std::to_string(*source.line) : "";
}

std::string source_text(const Finding& finding) { return source_text(source_of(finding)); }

std::vector<render::Column<MemberFinding>> member_finding_columns() {
  using render::Value;
  using F = const MemberFinding&;
  const auto of_row = [](Value (*value)(const KernelRow&)) {
    return [value](F one) { return one.row != nullptr ? value(*one.row) : Value(); };
  };
  return {{"rule", [](F one) { return Value::unless_empty(one.rule); }},
          {"severity", [](F one) { return Value::unless_empty(word(one.severity)); }},
          {"name", [](F one) { return Value::unless_empty(one.name); }},
          {"label", [](F one) { return Value(one.row != nullptr ? one.row->kernel->label : one.function); }},
          {"member", [](F one) { return Value(one.member); }},
          {"file", [](F one) { return Value::unless_empty(source_of(one).file); }},
          {"line", [](F one) { return Value(source_of(one).line); }},
          {"message", [](F one) { return Value((one.is_gap ? "Not checked: " : "") + one.message); }},
          {"remedy", [](F one) { return Value::unless_empty(one.remedy); }},
          {"type", [](F one) { return Value(one.type); }},
          {"program", of_row([](const KernelRow& row) { return Value::unless_empty(row.program); })},
          {"kernel_id", of_row([](const KernelRow& row) { return Value(id_text(row.id)); })}};
}

}  // namespace kstat
