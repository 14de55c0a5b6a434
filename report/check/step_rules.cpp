#include "check/step_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/gaps/kinds.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "steps/change_sentences.hpp"
#include "steps/gaps.hpp"
#include "steps/phrases.hpp"
#include "steps/places.hpp"
#include "steps/required.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

constexpr std::size_t most_gains_shown = 5;

void require_later_step(const Side& side, const Step& step) {
  if (step.steps.most != 1 || step.has_set_up) return;
  throw Error(side.name + ": the region '" + step.choice.region +
              "' was entered once, and --steps needs a step after the first");
}

// The application's first, and then the largest gain.
std::vector<const LineChange*> gains_of(const StepChange& change, OperationKind kind) {
  std::vector<const LineChange*> gains;
  for (const LineChange& one : change.lines) {
    if (one.line->kind == kind && one.gain() > 0) gains.push_back(&one);
  }
  std::stable_partition(gains.begin(), gains.end(), [](auto* one) { return one->line->origin != Author::kokkos; });
  return gains;
}

CheckFinding finding_of(const Side& baseline, const Side& side, const StepChange& change, OperationKind kind) {
  const ChangeTexts texts = change_texts(change, kind);
  const bool is_sure = change.after.choice.is_region();
  CheckFinding finding{{.rule = "step-gains",
                        .severity = is_sure ? Severity::error : Severity::warning,
                        .fails = is_sure,
                        .message = fmt::format("a step has {}, and had {}{}", texts.after, texts.before,
                                               is_sure ? "" : ", by an estimate"),
                        .remedy = "Each of these costs time in every step. Move it out of the time loop, or leave out "
                                  "a fence that no host code waits for. kstat steps lists all that a step does.",
                        .title = "A time step does more"},
                       {.criterion = "--steps"}};
  finding.kind = CheckKind::steps;
  const std::vector<const LineChange*> gains = gains_of(change, kind);
  for (std::size_t i = 0; i < std::min(gains.size(), most_gains_shown); ++i) {
    const StepLine& line = *gains[i]->line;
    const GainPlace place = place_of_gain(baseline, side, change, line);
    if (!finding.source.line && (i == 0 || line.origin != Author::kokkos)) finding.source = place.source;
    finding.details.push_back(
        line_change_text(*gains[i]) +
        (place.region.empty() ? "" : ", in the region \"" + render::elided(place.region, 80) + '"'));
  }
  if (gains.size() > most_gains_shown) finding.details.push_back(render::others_row(gains.size() - most_gains_shown));
  finding.is_consequence = gains.empty() || gains.front()->line->origin == Author::kokkos;
  return finding;
}

bool has_marked_step(const Side& side) {
  return side.lock != nullptr ? !side.lock->steps.empty() : !marked_steps(side, {}).empty();
}

}  // namespace

std::vector<Step> marked_steps(const Side& side, const std::vector<std::string>& regions) {
  std::vector<Step> steps;
  for (const std::string& region : regions) {
    steps.push_back(step_to_compare(side, region));
    require_later_step(side, steps.back());
  }
  const std::optional<StepChoice> picked = regions.empty() ? pick_step(side.profile, side.rows) : std::nullopt;
  if (!picked || !picked->is_region()) return steps;
  if (std::optional<Step> step = step_in(side, {.region = picked->region, .keeps_early_work = true}))
    steps.push_back(std::move(*step));
  return steps;
}

std::vector<std::unique_ptr<StepChange>> steps_to_check(const Side& baseline, const Side& side,
                                                        const std::vector<std::string>& regions) {
  if (regions.empty()) return picked_changes(baseline, side);
  std::vector<std::unique_ptr<StepChange>> changes;
  for (const std::string& region : regions) {
    const StepChange& change = *changes.emplace_back(required_change(baseline, side, region));
    require_later_step(baseline, change.before);
    require_later_step(side, change.after);
  }
  return changes;
}

void check_steps(const Side& baseline, const Side& side, CheckResult& result) {
  const auto is_marked = [](const auto& change) { return change->after.choice.is_region(); };
  const auto compared = static_cast<std::size_t>(std::count_if(result.steps.begin(), result.steps.end(), is_marked));
  if (compared != 0) result.kinds.insert(CheckKind::steps);
  if (compared == 0)
    result.gaps.add(has_marked_step(baseline) || has_marked_step(side) ? gap::no_common_step : gap::no_step);
  for (const std::unique_ptr<StepChange>& change : result.steps) {
    if (is_marked(change)) result.gaps.add(gaps_of(*change));
    std::vector<CheckFinding> found;
    for (const OperationKind kind : operation_kinds) {
      if (change->gains(kind)) found.push_back(finding_of(baseline, side, *change, kind));
    }
    // What only Kokkos does more often is most likely a part of the application's gain.
    std::stable_partition(found.begin(), found.end(), [](const CheckFinding& one) { return !one.is_consequence; });
    if (!found.empty()) found.front().is_consequence = false;
    result.findings.insert(result.findings.end(), found.begin(), found.end());
  }
}

}  // namespace kstat
