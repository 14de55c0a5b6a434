#include "steps/step_change.hpp"

#include <algorithm>
#include <cmath>

#include "steps/common_steps.hpp"
#include "steps/paired_names.hpp"

namespace kstat {
namespace {

constexpr double rounding = 1e-9;

double spread_of(CountRange range) { return static_cast<double>(range.most - range.least); }

PerStep count_in(const Streaks& streaks, const Step& step) {
  const CountRange range = streaks.range();
  const auto ranks = static_cast<double>(step.ranks);
  return {.mean = streaks.total() / static_cast<double>(streaks.steps()) / ranks,
          .range = step.ranks == 1 ? std::optional(range) : std::nullopt,
          .varies = !range.is_even(),
          .usual = static_cast<double>(streaks.median()) / ranks};
}

// One run's count of a name, where the other run has another length.
struct Course {
  const NameTotal& total;
  const Step& step;
  const Streaks& common;  // In the steps that both runs list.

  double ranks() const { return static_cast<double>(step.ranks); }
  double mean() const { return common.empty() ? total.mean : count_in(common, step).mean; }
  // What one step can have more than another, for each step that is compared. With no list, that is any mean's reach.
  double slack() const {
    if (!common.empty()) return spread_of(common.range()) / ranks() / static_cast<double>(common.steps());
    return total.range ? spread_of(*total.range) : std::ceil(total.mean) / static_cast<double>(step.steps.least);
  }
  double lightest() const {
    const Streaks listed{total.by_step.streaks(0, step.steps.least)};
    if (!listed.empty()) return static_cast<double>(listed.range().least) / ranks();
    return static_cast<double>(total.range.value_or(CountRange{}).least);
  }
  // What the whole run has beyond `steady` in each step.
  double excess(double steady) const { return total.in_run / ranks() - steady * static_cast<double>(step.steps.most); }
};

// Whether `a` is higher than `b` by more than their lengths explain. One program has the same counts in the steps that
// two runs share, except that output may come a fixed number of times in each run, or once more in one of them.
bool is_surely_higher(const Course& a, const Course& b) {
  const double steady = std::min(a.lightest(), b.lightest());
  const double more_excess = a.excess(steady) - b.excess(steady);
  if (std::abs(more_excess) < 0.5 / std::max(a.ranks(), b.ranks()) || a.mean() <= b.mean() + rounding) return false;
  std::uint64_t higher_steps = 0;
  bool is_ever_lower = false;
  for (std::size_t i = 0; i < a.common.size(); ++i) {
    const double more =
        static_cast<double>(a.common[i].count) / a.ranks() - static_cast<double>(b.common[i].count) / b.ranks();
    higher_steps += more > 0 ? a.common[i].entries : 0;
    is_ever_lower = is_ever_lower || more < 0;
  }
  if (2 * higher_steps > a.common.steps() + 1 || (higher_steps != 0 && higher_steps == a.common.steps())) return true;
  if (a.common.empty() && a.total.range && b.total.range)
    return a.total.range->least > b.total.range->least && a.total.range->most > b.total.range->most;
  const bool may_be_closer_together = a.step.steps.most < b.step.steps.most && more_excess < 0;
  return !may_be_closer_together &&
         ((higher_steps > 1 && !is_ever_lower) || a.mean() > b.mean() + b.slack() + rounding);
}

// A name that is gone always counts, since another may have taken its place.
std::optional<LineChange> change_of(const StepLine& line, const Course& before, const Course& after) {
  const bool is_gone = after.total.in_run == 0 && before.mean() != 0;
  if (!is_gone && !is_surely_higher(after, before) && !is_surely_higher(before, after)) return std::nullopt;
  return LineChange{&line, before.mean(), after.mean(), std::max(before.slack(), after.slack())};
}

// Past the end of a list, only the ranges are known.
std::optional<LineChange> change_in(const PairedCounts& counts, bool is_whole, const PairedName& name,
                                    const Step& before, const Step& after) {
  const std::optional<LineChange> change =
      change_of(*name.line, {name.before, before, counts.before}, {name.after, after, counts.after});
  if (change || is_whole || !name.before.range || !name.after.range) return change;
  return change_of(*name.line, {name.before, before, {}}, {name.after, after, {}});
}

// For runs of one length, or a count that is the same in each step.
std::optional<LineChange> change_of_mean(const PairedName& name, bool may_shift, const Step& before,
                                         const Step& after) {
  const LineChange change{name.line, name.before.mean, name.after.mean};
  const double more_in_run =
      name.after.in_run / static_cast<double>(after.ranks) - name.before.in_run / static_cast<double>(before.ranks);
  if (std::abs(change.gain()) <= rounding || (may_shift && change.gain() * more_in_run <= 0)) return std::nullopt;
  return change;
}

bool has_higher_range(const PerStep& count, const PerStep& other) {
  return count.range && other.range &&
         (count.range->least > other.range->least || count.range->most > other.range->most);
}

}  // namespace

StepChange::StepChange(Step old_step, Step new_step) : before(std::move(old_step)), after(std::move(new_step)) {
  const CommonSteps common(before, after);
  for (const OperationKind kind : operation_kinds) {
    KindChange& total = totals.of(kind) = {before.total(kind).count, after.total(kind).count};
    if (is_as_long() || (!total.before.varies && !total.after.varies)) continue;
    const PairedCounts counts = common.paired(total.before.by_step, total.after.by_step);
    if (!counts.after.empty()) total = {count_in(counts.before, before), count_in(counts.after, after)};
  }

  for (const PairedName& name : paired_names(before, after)) {
    if (!compares(name.line->kind)) continue;
    // Such work falls on other steps if the run's length differs, or if a thread does it that the step does not wait
    // for.
    const bool may_shift =
        (name.before.varies || name.after.varies) && (!is_as_long() || name.before.has_others || name.after.has_others);
    if (may_shift || name.line->is_guess || after.ranks > 1) totals.of(name.line->kind).has_sure_range = false;
    std::optional<LineChange> change;
    if (may_shift && !is_as_long()) {
      const PairedCounts counts = common.paired(name.before.by_step, name.after.by_step);
      steps_compared = std::min(counts.after.steps(), steps_compared.value_or(UINT64_MAX));
      change = change_in(counts, counts.after.steps() == common.size(), name, before, after);
    } else {
      change = change_of_mean(name, may_shift, before, after);
    }
    if (change) lines.push_back(*change);
  }
  const auto order = [](const LineChange& one) {
    return std::tuple(-one.gain(), one.line->kind, one.line->origin, std::string_view(one.line->name));
  };
  std::sort(lines.begin(), lines.end(), [&](const LineChange& a, const LineChange& b) { return order(a) < order(b); });
}

// One name's gain may be another's loss, as when a kernel gets a new label.
bool StepChange::rises(OperationKind kind, double sign) const {
  const KindChange& total = totals.of(kind);
  if (total.has_sure_range &&
      (sign > 0 ? has_higher_range(total.after, total.before) : has_higher_range(total.before, total.after)))
    return true;
  double net = 0;
  double slack = 0;
  for (const LineChange& change : lines) {
    if (change.line->kind != kind || change.line->is_guess) continue;
    net += sign * change.gain();
    slack += sign * change.gain() < 0 ? change.slack : 0;
  }
  return net > slack + rounding;
}

bool StepChange::gains(OperationKind kind) const { return compares(kind) && rises(kind, 1); }

bool StepChange::gains_guesses() const {
  return std::any_of(lines.begin(), lines.end(),
                     [](const LineChange& one) { return one.line->is_guess && one.gain() > 0; });
}

bool StepChange::loses(OperationKind kind) const { return compares(kind) && rises(kind, -1); }

}  // namespace kstat
