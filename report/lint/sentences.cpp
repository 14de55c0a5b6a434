#include "lint/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/columns/cells.hpp"
#include "model/names/spelling.hpp"
#include "profile/ids.hpp"
#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

using render::counted;
using render::TextTable;
using render::Tone;
using render::Value;

constexpr std::size_t errors_in_report = 3;

const Layout* place_of(const Finding& finding) {
  const KernelRow* const row = finding.subject.row;
  return row != nullptr && row->layout != nullptr && row->layout->line ? row->layout : nullptr;
}

std::string source_of(const Finding& finding) {
  const Layout* const place = place_of(finding);
  return place != nullptr ? fmt::format("{}:{}", without_folder(place->file), *place->line) : "";
}

TextTable table_of(const std::vector<Finding>& findings, std::size_t top) {
  TextTable table({{"SEVERITY", left}, {"RULE", left}, {"SOURCE", left}, {"KERNEL"}});
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) {
    const Finding& one = findings[i];
    table.add({std::string(word(one.severity)), std::string(one.kind->name), source_of(one), one.subject.row->name},
              one.severity == Severity::error ? Tone::warning : Tone::plain);
    // A terminal cuts a long line, so each sentence has its own.
    const std::string text = one.sentence();
    const std::size_t last = text.rfind(". ");
    table.add({"", "", "", "  " + text.substr(0, last == std::string::npos ? last : last + 1)});
    if (last != std::string::npos) table.add({"", "", "", "  " + text.substr(last + 2)});
  }
  if (findings.size() > top) table.add({"", "", "", '[' + counted(findings.size() - top, "other") + ']'});
  return table;
}

Verdict verdict_of(const LintResult& result) {
  const char* const age = result.in_baseline != 0 ? "new " : "";
  std::string line = fmt::format("No {}finding in {}.", age, counted(result.checked, "kernel"));
  const bool is_blind = result.coverage->without_members != 0;
  if (!result.findings.empty()) {
    line = fmt::format("{} and {}.", counted(result.count(Severity::error), age + std::string("error")),
                       counted(result.count(Severity::warning), age + std::string("warning")));
  } else if (result.checked == 0 || is_blind) {
    line = result.checked == 0
               ? "No kernel's captures could be checked."
               : fmt::format("Only {} could be checked, with no {}finding.", counted(result.checked, "kernel"), age);
  }
  std::vector<std::string> gaps;
  gaps.reserve(result.gaps.size());
  for (const Finding& gap : result.gaps) gaps.push_back(gap.sentence());
  if (!gaps.empty()) line += fmt::format(" Not checked: {}.", fmt::join(gaps, "; "));
  return {!result.passes() || is_blind              ? Tone::warning
          : result.listed().empty() && gaps.empty() ? Tone::good
                                                    : Tone::plain,
          {line}};
}

}  // namespace

Page lint_page(const Side& side, const LintResult& result, std::size_t top) {
  Page page{{fmt::format("{} ({})", side.name, heading(side.profile, side.rows))},
            verdict_of(result),
            table_of(result.findings, top),
            {}};
  std::set<const FindingKind*> said;
  for (const std::vector<Finding>* findings : {&result.findings, &result.gaps}) {
    for (const Finding& one : *findings) {
      if (!said.insert(one.kind).second || one.kind->remedy.empty()) continue;
      page.notices.push_back(fmt::format("{}: {}", one.kind->name, one.kind->remedy));
    }
  }
  if (result.excepted != 0)
    page.notices.push_back("The exceptions silenced " + counted(result.excepted, "finding") + '.');
  if (result.in_baseline != 0)
    page.notices.push_back("The baseline has " + counted(result.in_baseline, "other finding") + " too.");
  return page;
}

std::vector<render::Column<Finding>> lint_columns() {
  using F = const Finding&;
  const auto of_row = [](Value (*value)(const KernelRow&)) {
    return [value](F one) { return one.subject.row != nullptr ? value(*one.subject.row) : Value(); };
  };
  const auto of_member = [](std::string Suspect::*text) {
    return [text](F one) { return one.subject.suspect != nullptr ? Value(one.subject.suspect->*text) : Value(); };
  };
  return {{"rule", [](F one) { return Value(std::string(one.kind->name)); }},
          {"severity", [](F one) { return Value(std::string(word(one.severity))); }},
          {"name",
           [](F one) {
             return one.subject.line != nullptr  ? Value(one.subject.line->name)
                    : one.subject.row != nullptr ? Value(one.subject.row->name)
                                                 : Value();
           }},
          {"label", of_row([](const KernelRow& row) { return Value(row.kernel->label); })},
          {"member", of_member(&Suspect::path)},
          {"file", [](F one) { return place_of(one) != nullptr ? Value(place_of(one)->file) : Value(); }},
          {"line", [](F one) { return place_of(one) != nullptr ? Value(place_of(one)->line) : Value(); }},
          {"message", [](F one) { return Value((one.subject.is_gap() ? "Not checked: " : "") + one.sentence()); }},
          {"remedy", [](F one) { return Value::unless_empty(one.kind->remedy); }},
          {"type", of_member(&Suspect::type)},
          {"program", of_row([](const KernelRow& row) { return Value::unless_empty(row.program); })},
          {"kernel_id", of_row([](const KernelRow& row) { return Value(id_text(row.id)); })}};
}

std::string finding_line(const Finding& finding) {
  const std::string source = source_of(finding);
  return fmt::format("{} {} in {}{}: {}", word(finding.severity), finding.kind->name,
                     render::elided(valid_utf8(finding.subject.row->name), 80), source.empty() ? "" : " at " + source,
                     finding.sentence());
}

std::vector<std::string> lint_summary(const LintResult& result) {
  std::vector<std::string> lines;
  const std::size_t errors = result.count(Severity::error);
  if (errors != 0)
    lines.push_back(counted(errors, "error") +
                    " would make a kernel fail on a GPU. kstat lint says what to write instead.");
  for (std::size_t i = 0; i < std::min(errors, errors_in_report); ++i)
    lines.push_back("  " + finding_line(result.findings[i]));
  std::set<const KernelRow*> in_doubt;
  for (const Finding& one : result.findings) {
    if (one.severity == Severity::warning && one.subject.suspect != nullptr && !is_harmless(one))
      in_doubt.insert(one.subject.row);
  }
  const auto is_near_limit = [](const Finding& one) { return !one.fails && one.kind->name == "argument-limit"; };
  if (const auto near = std::count_if(result.findings.begin(), result.findings.end(), is_near_limit); near != 0) {
    lines.push_back("The arguments of " + counted(static_cast<std::uint64_t>(near), "kernel") +
                    " are near or past a hard limit of some GPUs: see kstat lint.");
  }
  if (errors == 0 && !in_doubt.empty()) {
    lines.push_back(counted(in_doubt.size(), "kernel") +
                    " may fault on a GPU, on something that only the host can use: see kstat lint.");
  }
  return lines;
}

void write_findings(std::ostream& out, const Profile& profile, const KernelRow& row, const LintOptions& options,
                    const render::Terminal& terminal) {
  const std::vector<KernelRow> rows{row};
  const LintResult result = lint(profile, rows, options);
  for (const Finding& one : result.findings) {
    const bool is_said = one.kind->name == "closure-on-stack" || (one.kind->name == "host-container" && !one.fails);
    if (is_said || is_harmless(one)) continue;
    const std::string line =
        fmt::format("{} {}: {} {}", word(one.severity), one.kind->name, one.sentence(), one.kind->remedy);
    out << styled(line, Tone::warning, terminal) << '\n';
  }
}

std::vector<std::string> new_finding_lines(const LintResult& result, std::size_t top) {
  if (result.findings.empty()) return {};
  std::vector<std::string> lines{
      fmt::format("kstat lint finds {} and {}:", counted(result.count(Severity::error), "new error"),
                  counted(result.count(Severity::warning), "new warning"))};
  for (std::size_t i = 0; i < std::min(top, result.findings.size()); ++i)
    lines.push_back("  " + finding_line(result.findings[i]));
  if (result.findings.size() > top) lines.push_back("  [" + counted(result.findings.size() - top, "other") + ']');
  return lines;
}

}  // namespace kstat
