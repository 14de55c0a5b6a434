#include "lint/sentences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/columns/cells.hpp"
#include "model/gaps/kinds.hpp"
#include "model/gaps/sentences.hpp"
#include "model/summary/heading.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::counted;
using render::TextTable;
using render::Tone;

constexpr std::size_t errors_in_report = 3;

TextTable table_of(const std::vector<LintFinding>& findings, std::size_t top) {
  TextTable table({{"SEVERITY", left}, {"RULE", left}, {"SOURCE", left}, {"KERNEL"}});
  for (std::size_t i = 0; i < std::min(top, findings.size()); ++i) {
    const LintFinding& one = findings[i];
    table.add({std::string(word(one.severity)), std::string(one.rule), source_text(one), one.name},
              one.severity == Severity::error ? Tone::warning : Tone::plain);
    // A table cuts a very long line, so each sentence has its own.
    const std::string& text = one.message;
    const std::size_t last = text.rfind(". ");
    table.add_line("  " + text.substr(0, last == std::string::npos ? last : last + 1));
    if (last != std::string::npos) table.add_line("  " + text.substr(last + 2));
  }
  if (findings.size() > top) table.add_line(render::others_row(findings.size() - top));
  return table;
}

Verdict verdict_of(const LintResult& result) {
  const char* const age = result.in_baseline != 0 ? "new " : "";
  std::string line = fmt::format("No {}finding in {}.", age, counted(result.checked, "kernel"));
  const bool is_blind = result.gaps.count(gap::no_debug_info) != 0;
  if (!result.findings.empty()) {
    line = fmt::format("{} and {}.", counted(result.count(Severity::error), age + std::string("error")),
                       counted(result.count(Severity::warning), age + std::string("warning")));
  } else if (result.checked == 0 || is_blind) {
    line = result.checked == 0
               ? "No kernel's captures could be checked."
               : fmt::format("Only {} could be checked, with no {}finding.", counted(result.checked, "kernel"), age);
  }
  if (result.strict && !result.passes() && result.count(Severity::error) == 0)
    line.insert(0, result.findings.empty() ? "Failed --strict, since not all could be checked. " : "Failed --strict: ");
  if (!result.passes() || is_blind) return {Tone::warning, {line}};
  return {result.findings.empty() && result.gaps.empty() ? Tone::good : Tone::plain, {line}};
}

}  // namespace

Page findings_page(const Side& side, const LintResult& result, std::size_t top) {
  Page page{{named_heading(side)}, verdict_of(result), table_of(result.findings, top), {}};
  std::set<std::string_view> said;
  for (const Finding& one : result.findings) {
    if (said.insert(one.rule).second) page.notices.push_back(fmt::format("{}: {}", one.rule, one.remedy));
  }
  if (result.excepted != 0)
    page.notices.push_back("The exceptions silenced " + counted(result.excepted, "finding") + '.');
  if (result.in_baseline != 0)
    page.notices.push_back("The baseline has " + counted(result.in_baseline, "other finding") + " too.");
  return page;
}

Page lint_page(const Side& side, const LintResult& result, std::size_t top) {
  Page page = findings_page(side, result, top);
  add_gaps(page, result.gaps);
  return page;
}

std::string finding_line(const LintFinding& finding) {
  const std::string source = source_text(finding);
  return fmt::format("{} {} in {}{}: {}", word(finding.severity), finding.rule, render::elided(finding.name, 80),
                     source.empty() ? "" : " at " + source, finding.message);
}

std::vector<std::string> first_error_lines(const LintResult& result) {
  std::vector<std::string> lines(std::min(result.count(Severity::error), errors_in_report));
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = "  " + finding_line(result.findings[i]);
  return lines;
}

std::vector<std::string> lint_summary(const LintResult& result) {
  std::vector<std::string> lines;
  const std::size_t errors = result.count(Severity::error);
  if (errors != 0)
    lines.push_back(counted(errors, "error") +
                    " would make the program fail on a GPU, if that code runs. kstat lint says what to write instead.");
  append(lines, first_error_lines(result));
  std::set<const KernelRow*> in_doubt;
  for (const LintFinding& one : result.findings) {
    if (one.severity == Severity::warning && one.member && !one.is_harmless) in_doubt.insert(one.row);
  }
  const auto is_near_limit = [](const Finding& one) { return !one.fails && one.rule == "argument-limit"; };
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
  for (const LintFinding& one : result.findings) {
    const bool is_said = one.rule == "closure-on-stack" || (one.rule == "host-container" && !one.fails);
    if (is_said || one.is_harmless || one.row == nullptr) continue;
    const std::string line = fmt::format("{} {}: {} {}", word(one.severity), one.rule, one.message, one.remedy);
    write_lines(out, {line}, terminal, Tone::warning);
  }
}

std::vector<std::string> new_finding_lines(const LintResult& result, std::size_t top) {
  if (result.findings.empty()) return {};
  std::vector<std::string> lines{
      fmt::format("kstat lint finds {} and {}:", counted(result.count(Severity::error), "new error"),
                  counted(result.count(Severity::warning), "new warning"))};
  for (std::size_t i = 0; i < std::min(top, result.findings.size()); ++i)
    lines.push_back("  " + finding_line(result.findings[i]));
  if (result.findings.size() > top) lines.push_back("  " + render::others_row(result.findings.size() - top));
  return lines;
}

}  // namespace kstat
