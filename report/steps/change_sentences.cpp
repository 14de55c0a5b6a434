#include "steps/change_sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/units.hpp"
#include "steps/phrases.hpp"

namespace kstat {

std::string step_change_sentence(const StepChange& change) {
  std::vector<std::string> changed;
  std::vector<std::string> same;
  bool is_same = true;
  for (const OperationKind kind : operation_kinds) {
    if (!change.compares(kind)) continue;
    if (change.gains(kind) || change.loses(kind) || (kind == OperationKind::copy && change.gains_guesses())) {
      const auto [before, after] = change_texts(change, kind);
      changed.push_back(fmt::format("{} in place of {}", after, before));
    } else {
      same.push_back(per_step_text(change.totals.of(kind).after, kind));
      is_same = is_same && same.back() == per_step_text(change.totals.of(kind).before, kind);
    }
  }
  return fmt::format("A step ({}) {}has {}{}.", step_name(change.after.choice),
                     changed.empty() && is_same ? "still " : "", fmt::join(changed.empty() ? same : changed, ", "),
                     change.after.choice.is_region() ? "" : ", by an estimate");
}

std::string line_change_text(const LineChange& change) {
  const StepLine& line = *change.line;
  return fmt::format("{} {} {}{}: {} → {}", change.gain() > 0 ? '+' : '-', word(line.kind),
                     render::elided(line.name, 80), line.origin == Author::kokkos ? " (Kokkos's)" : "",
                     render::mean_text(change.before), render::mean_text(change.after));
}

void add_step_change(Verdict& verdict, const StepChange& change, std::size_t top) {
  std::vector<std::string> lines{step_change_sentence(change)};
  for (std::size_t i = 0; i < std::min(top, change.lines.size()); ++i)
    lines.push_back("  " + line_change_text(change.lines[i]));
  if (change.lines.size() > top) lines.push_back("  " + render::others_row(change.lines.size() - top));
  const bool gains = std::any_of(operation_kinds.begin(), operation_kinds.end(),
                                 [&](OperationKind kind) { return change.compares(kind) && change.gains(kind); });
  // If nothing else got worse, the step's gain is the answer.
  const bool leads = gains && verdict.tone != render::Tone::warning;
  verdict.lines.insert(leads ? verdict.lines.begin() : verdict.lines.end(), lines.begin(), lines.end());
  if (gains) verdict.tone = render::Tone::warning;
}

}  // namespace kstat
