#include "explain/code_sentences.hpp"

#include <fmt/format.h>

#include "explain/code_findings.hpp"
#include "explain/line_rows.hpp"
#include "model/findings/slow_code.hpp"
#include "model/rows/usage.hpp"
#include "render/page.hpp"
#include "render/units.hpp"

namespace kstat {

std::string counts_text(const CodeCounts& counts) {
  const LineCounts all{{}, counts};
  std::vector<std::string> parts;
  for (const LineFigure& figure : line_figures) {
    if (figure.noun != nullptr && figure.of(all) > 0U)
      parts.push_back(render::counted(figure.of(all).value_or(0), figure.noun) + figure.after_noun);
  }
  return render::counted(counts.instructions, "instruction") + (parts.empty() ? "" : ", with ") +
         render::joined_with_and(parts);
}

std::string code_sentence(const KernelRow& row) {
  const DeviceCode& code = row.shown_code();
  std::string text = code.code_bytes ? render::counted(*code.code_bytes, "byte") : "";
  if (code.counts) text += (text.empty() ? "" : " in ") + counts_text(*code.counts);
  if (text.empty()) return text;
  const std::string copies = code.copies ? " The input has " + render::counted(*code.copies, "copy") + " of it." : "";
  return fmt::format("Its code has {}.{}", text, copies);
}

std::string why_uncounted(const KernelRow& row) {
  if (row.code == nullptr && row.has_partner.has_value()) return "no device code was found for it in the target";
  if (row.code == nullptr)
    return "the input has no device code for it. Give a CUDA or HIP build, or name one with --target";
  const std::string why = why_unread(*row.code);
  return why.empty() ? "they were not saved with it. Give the binary, or scan that again" : why;
}

std::string code_finding_line(const Finding& finding) {
  const std::string source = source_text(finding.source);
  return fmt::format("{} {}{}: {}.", word(finding.severity), finding.rule, source.empty() ? "" : " at " + source,
                     finding.message);
}

std::string no_lines_sentence(const KernelRow& row, const DeviceCode& code) {
  return fmt::format("Its code has no line table{}. Build with $(kstat flags --debug) for the lines.",
                     has_unattributed_operations(row, code)
                         ? ", so kstat cannot tell your slow operations from those of the library that launches it"
                         : "");
}

void write_code_findings(std::ostream& out, const KernelRow& row, const render::Terminal& terminal) {
  const DeviceCode& code = row.shown_code();
  const std::vector<Finding> findings = code_findings(row, code);
  if (findings.empty() && !has_unattributed_operations(row, code)) return;
  out << '\n';
  for (const Finding& finding : findings) {
    write_lines(out, {code_finding_line(finding)}, terminal,
                finding.severity == Severity::note ? render::Tone::plain : render::Tone::warning);
    write_lines(out, {"  " + std::string(finding.remedy)}, terminal);
  }
  if (!code.counts) return write_lines(out, {"Its lines are not known: " + why_uncounted(row) + '.'}, terminal);
  if (code.lines.empty()) write_lines(out, {no_lines_sentence(row, code)}, terminal);
}

}  // namespace kstat
