#include "explain/line_sentences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "explain/code_findings.hpp"
#include "explain/code_sentences.hpp"
#include "frontend/source_file.hpp"
#include "model/columns/cells.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

constexpr std::size_t widest_kernel_name = 80;

// A zero is left blank, and so a column that has only zeros is left out.
render::TextTable line_table(const std::vector<LineRow>& rows) {
  std::vector<render::TextTable::Heading> headings;
  for (const LineFigure& figure : line_figures) {
    if (figure.heading != nullptr) headings.push_back({figure.heading});
  }
  const bool has_text = std::any_of(rows.begin(), rows.end(), [](const LineRow& row) { return row.text.has_value(); });
  headings.insert(headings.end(), {{"LINE", left}, {has_text ? "TEXT" : ""}});
  render::TextTable table(headings);
  for (const LineRow& row : rows) {
    // The total alone says the same.
    if (row.kind == LineRow::Kind::no_line && rows.size() == 2) continue;
    std::vector<std::string> cells;
    for (const LineFigure& figure : line_figures) {
      if (figure.heading != nullptr) cells.push_back(figure.of(row) > 0U ? render::grouped(figure.of(row)) : "");
    }
    std::string text = row.text.value_or("");
    std::replace(text.begin(), text.end(), '\t', ' ');
    cells.insert(cells.end(), {row.label, text});
    const bool stands_out = row.kind == LineRow::Kind::main_line || row.kind == LineRow::Kind::total;
    table.add(cells, stands_out ? render::Tone::strong : render::Tone::plain);
  }
  return table;
}

std::string answer(const KernelRow& row, const DeviceCode& code, const std::vector<Finding>& findings) {
  const std::string kernel = fmt::format("{} on {}", render::elided(row.name, widest_kernel_name), code.arch);
  const LineCounts* const main = main_line(row, code);
  if (main == nullptr) {
    return fmt::format("{} has {}. {}", kernel, counts_text(code.counts.value()),
                       code.lines.empty() ? no_lines_sentence(row, code) : "None comes from a line of yours.");
  }
  const auto has_line = [](const Finding& finding) { return finding.source.line.has_value(); };
  const auto first = std::find_if(findings.begin(), findings.end(), has_line);
  const std::string reason = first != findings.end()
                                 ? first->message
                                 : fmt::format("it has {} of the {}", render::grouped(main->counts.instructions),
                                               render::counted(code.counts.value().instructions, "instruction"));
  return fmt::format("{} matters most in {}: {}.", source_text(main->source), kernel, reason);
}

std::string registers_sentence(const DeviceCode& code, const LineRow& total, const std::string& why_no_registers) {
  if (!total.live_registers)
    return why_no_registers.empty() ? "" : "The live registers are not known: " + why_no_registers + '.';
  const LineCounts* const fullest = line_with_most_registers(code);
  const bool is_users = fullest != nullptr && fullest->live_registers == total.live_registers;
  return fmt::format("The most registers, {}, are live {}.", *total.live_registers,
                     is_users ? "at " + source_text(fullest->source) : "in code that no line of yours called");
}

// The files whose text is missing, or may not be what was compiled.
void add_file_notices(const KernelRow& row, const std::vector<LineRow>& rows, std::vector<std::string>& notices) {
  std::set<std::string> unread;
  std::set<std::string> newer;
  for (const LineRow& line : rows) {
    if (line.source.line && !line.text) unread.insert(line.source.file);
    if (line.text && was_edited_since(line.source.file, row.site->module.path)) newer.insert(line.source.file);
  }
  if (!unread.empty())
    notices.push_back("No text could be read from " + render::some_names({unread.begin(), unread.end()}) + '.');
  if (!newer.empty()) {
    notices.push_back("The text may be of other lines, since the binary is older than " +
                      render::some_names({newer.begin(), newer.end()}) + '.');
  }
}

}  // namespace

Page lines_page(const KernelRow& row, const DeviceCode& code, const std::vector<LineRow>& rows,
                const std::string& why_no_registers) {
  const std::vector<Finding> findings = code_findings(row, code);
  Page page{.verdict = {render::Tone::strong, {answer(row, code, findings)}}, .table = line_table(rows)};
  if (const std::string live = registers_sentence(code, rows.back(), why_no_registers); !live.empty())
    page.notices.push_back(live);
  if (is_ptx(code.arch))
    page.notices.emplace_back("These are instructions of PTX, which the driver compiles when it runs.");
  add_file_notices(row, rows, page.notices);
  for (const Finding& finding : findings)
    append(page.notices, {code_finding_line(finding), "  " + std::string(finding.remedy)});
  return page;
}

}  // namespace kstat
