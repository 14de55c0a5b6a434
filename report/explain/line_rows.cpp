#include "explain/line_rows.hpp"

#include <algorithm>
#include <tuple>

#include "explain/code_findings.hpp"
#include "model/findings/code_lines.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

void add_to_row(LineRow& sum, const LineCounts& line) {
  sum.counts.add(line.counts);
  sum.live_registers = std::max(sum.live_registers, line.live_registers);
}

// The lines that sentences name come first, and then those with slow operations.
void sort_by_weight(std::vector<const LineCounts*>& lines, const LineCounts* main, const LineCounts* fullest) {
  const auto weight = [&](const LineCounts* line) {
    const CodeCounts& counts = line->counts;
    return std::tuple(line == main, line == fullest,
                      counts.fp64_round_trips + counts.cas_loops + counts.int64_divisions, counts.stack_accesses,
                      counts.instructions);
  };
  std::stable_sort(lines.begin(), lines.end(),
                   [&](const LineCounts* a, const LineCounts* b) { return weight(a) > weight(b); });
}

}  // namespace

const LineCounts* line_with_most_registers(const DeviceCode& code) {
  return line_with_most(code, [](const LineCounts& line) { return line.live_registers.value_or(0); });
}

std::vector<LineRow> line_rows(const KernelRow& row, const DeviceCode& code, std::size_t top, SourceTexts& texts) {
  using Kind = LineRow::Kind;
  LineRow total{{.source = {}, .counts = code.counts.value()}, Kind::total, "TOTAL"};
  if (code.lines.empty()) return {{{total}, Kind::no_line, "[no line table]"}, total};

  LineRow no_line{{}, Kind::no_line, "[no line of yours]"};
  std::vector<const LineCounts*> lines;
  for (const LineCounts& line : code.lines) {
    total.live_registers = std::max(total.live_registers, line.live_registers);
    if (line.source.line) {
      lines.push_back(&line);
    } else {
      add_to_row(no_line, line);
    }
  }
  const LineCounts* const main = main_line(row, code);
  sort_by_weight(lines, main, line_with_most_registers(code));
  const std::size_t hidden = lines.size() - std::min(top, lines.size());
  LineRow others{{}, Kind::others, render::others_row(hidden)};
  for (; lines.size() > top; lines.pop_back()) add_to_row(others, *lines.back());
  std::sort(lines.begin(), lines.end(), [](const LineCounts* a, const LineCounts* b) { return *a < *b; });

  std::vector<LineRow> rows;
  rows.reserve(lines.size() + 3);
  for (const LineCounts* line : lines)
    rows.push_back(
        {*line, line == main ? Kind::main_line : Kind::line, source_text(line->source), texts.at(line->source)});
  if (hidden != 0) rows.push_back(others);
  if (no_line.counts.instructions != 0) rows.push_back(no_line);
  rows.push_back(total);
  return rows;
}

}  // namespace kstat
