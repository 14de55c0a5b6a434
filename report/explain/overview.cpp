#include "explain/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "explain/advice_sentences.hpp"
#include "explain/code_findings.hpp"
#include "explain/code_sentences.hpp"
#include "model/columns/row_names.hpp"
#include "model/findings/slow_code.hpp"
#include "model/rows/foreign.hpp"
#include "model/rows/templates.hpp"
#include "render/page.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

// The instantiations of one template need one change, so the first stands for them all.
struct SourcePiece {
  const KernelFindings* first;
  std::uint64_t others = 0;
};

std::vector<SourcePiece> pieces_of(const std::vector<KernelFindings>& ranked) {
  std::vector<SourcePiece> pieces;
  std::map<Id, std::size_t> by_template;
  for (const KernelFindings& kernel : ranked) {
    const auto [entry, is_new] = by_template.try_emplace(template_of(*kernel.row).id, pieces.size());
    if (is_new) {
      pieces.push_back({&kernel});
    } else {
      ++pieces[entry->second].others;
    }
  }
  return pieces;
}

void write_pieces(std::ostream& out, const std::vector<KernelFindings>& ranked, const std::vector<KernelRow>& rows,
                  std::size_t top, const render::Terminal& terminal) {
  const std::vector<SourcePiece> pieces = pieces_of(ranked);
  std::vector<const KernelRow*> shown;
  for (std::size_t i = 0; i < std::min(top, pieces.size()); ++i) shown.push_back(pieces[i].first->row);
  const std::vector<std::string> names = distinct_names(shown, rows);
  std::set<std::pair<std::string_view, std::string_view>> remedies;
  std::uint64_t left_out = ranked.size();
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const auto [first, others] = pieces[i];
    const std::string more = others != 0 ? ", and " + render::counted(others, "more instantiation") : "";
    write_lines(out, {names[i] + more}, terminal, render::Tone::strong);
    for (const Finding& finding : first->findings) {
      write_lines(out, {"  " + code_finding_line(finding)}, terminal);
      remedies.emplace(finding.rule, finding.remedy);
    }
    left_out -= 1 + others;
  }
  if (left_out != 0) out << render::counted(left_out, "more kernel") << ": --top 0 shows all.\n";
  out << '\n';
  for (const auto& [rule, remedy] : remedies) write_lines(out, {fmt::format("{}: {}", rule, remedy)}, terminal);
}

// Where advice could not be looked for.
std::vector<std::string> blind_spots(const Side& side, bool has_closures) {
  std::map<std::string, std::uint64_t> uncounted;
  std::uint64_t unattributed = 0;
  for (const KernelRow& row : side.rows) {
    if (row.compiled.empty() || row.is_kokkos_own() || row.never_ran()) continue;
    if (!row.shown_code().counts) ++uncounted[why_uncounted(row)];
    unattributed += has_unattributed_operations(row, row.shown_code()) ? 1U : 0U;
  }
  std::vector<std::string> lines;
  lines.reserve(uncounted.size() + 2);
  for (const auto& [why, kernels] : uncounted)
    lines.push_back(fmt::format("The instructions of {} are not known: {}.", render::counted(kernels, "kernel"), why));
  if (unattributed != 0) {
    lines.push_back(
        fmt::format("In {}, slow operations may be yours or a library's. Build with $(kstat flags --debug), so that "
                    "kstat can tell.",
                    render::counted(unattributed, "kernel")));
  }
  if (has_closures && side.profile.layouts.empty())
    lines.emplace_back("No functor's members are known. Build with $(kstat flags --debug) for advice on those.");
  return lines;
}

std::string overview_verdict(std::size_t advised, std::size_t slow, bool has_closures) {
  std::vector<std::string> parts;
  if (advised != 0) parts.push_back("kstat has advice for " + render::counted(advised, "kernel") + '.');
  if (slow != 0) parts.push_back("Spills or slow code in " + render::counted(slow, "kernel") + '.');
  if (!parts.empty()) return fmt::to_string(fmt::join(parts, " "));
  return has_closures ? "No advice: no change that kstat knows would give a kernel a better mechanism."
                      : "No advice: kstat saw no spills and no slow code.";
}

}  // namespace

Footer write_overview(std::ostream& out, const Side& side, std::size_t top,
                      const std::function<std::string(const KernelRow&, bool lines)>& next_for,
                      const render::Terminal& terminal) {
  const std::vector<KernelAdvice> advice = ranked_advice(side.rows);
  const std::vector<KernelFindings> findings = ranked_findings(side.rows);
  const bool has_closures = !std::all_of(side.rows.begin(), side.rows.end(), is_foreign);
  write_lines(out, {overview_verdict(advice.size(), findings.size(), has_closures)}, terminal);
  Footer footer{side.gaps, blind_spots(side, has_closures)};
  if (!advice.empty()) {
    write_ranked_advice(out << '\n', advice, side.rows, top, terminal);
    footer.next = next_for(*advice.front().row, false);
  }
  if (!findings.empty()) {
    write_pieces(out << '\n', findings, side.rows, top, terminal);
    footer.next = next_for(*findings.front().row, true);
  }
  return footer;
}

}  // namespace kstat
