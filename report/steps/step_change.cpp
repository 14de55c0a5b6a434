#include "steps/step_change.hpp"

#include <algorithm>
#include <cmath>

namespace kstat {
namespace {

constexpr double rounding = 1e-9;

// The lines of one name in one run.
struct NameTotal {
  double mean = 0;
  double spread = 0;  // Between the fewest and the most in a step.
  bool stops_early = true;

  void add(const StepLine& line) {
    const PerStep& count = line.count;
    mean += count.mean;
    stops_early = stops_early && line.stops_early;
    if (!count.varies) return;
    spread += count.range ? static_cast<double>(count.range->most - count.range->least) : std::ceil(count.mean);
  }
};

struct BeforeAndAfter {
  const StepLine* line;
  NameTotal before = {};
  NameTotal after = {};
};

// Output in every tenth step gives another mean if the run ends a step sooner or later. What only the early steps do
// gives another for any other length, so its totals are compared.
LineChange change_of(const BeforeAndAfter& pair, CountRange old_steps, CountRange new_steps) {
  const auto& [line, before, after] = pair;
  LineChange change{line, before.mean, after.mean, after.mean - before.mean};
  if (old_steps.least == new_steps.least && old_steps.most == new_steps.most) return change;
  if (before.stops_early && after.stops_early && old_steps.is_even() && new_steps.is_even()) {
    change.gain =
        after.mean - before.mean * static_cast<double>(old_steps.least) / static_cast<double>(new_steps.least);
  } else {
    change.slack =
        std::max(before.spread, after.spread) / static_cast<double>(std::min(old_steps.least, new_steps.least));
  }
  return change;
}

bool has_higher_range(const Step& step, const Step& other, OperationKind kind) {
  const std::optional<CountRange>& a = step.total(kind).count.range;
  const std::optional<CountRange>& b = other.total(kind).count.range;
  return a && b && (a->least > b->least || a->most > b->most);
}

}  // namespace

StepChange::StepChange(Step old_step, Step new_step) : before(std::move(old_step)), after(std::move(new_step)) {
  std::map<std::tuple<OperationKind, Author, std::string_view>, BeforeAndAfter> all;
  const auto pair_of = [&](const StepLine& line) -> BeforeAndAfter& {
    return all.try_emplace({line.kind, line.origin, line.name}, BeforeAndAfter{&line}).first->second;
  };
  for (const StepLine& line : after.lines) pair_of(line).after.add(line);
  for (const StepLine& line : before.lines) pair_of(line).before.add(line);
  for (const auto& [key, pair] : all) {
    const LineChange change = change_of(pair, before.steps, after.steps);
    const bool is_in_both = change.before != 0 && change.after != 0;
    if (compares(change.line->kind) && std::abs(change.gain) > (is_in_both ? change.slack : 0) + rounding)
      lines.push_back(change);
  }
  std::stable_sort(lines.begin(), lines.end(),
                   [](const LineChange& a, const LineChange& b) { return a.gain > b.gain; });
}

// One name's gain may be another's loss, as when a kernel gets a new label.
bool StepChange::rises(OperationKind kind, double sign) const {
  double net = 0;
  double slack = 0;
  for (const LineChange& change : lines) {
    if (change.line->kind != kind) continue;
    net += sign * change.gain;
    slack += sign * change.gain < 0 ? change.slack : 0;
  }
  return net > slack + rounding;
}

bool StepChange::gains(OperationKind kind) const {
  return compares(kind) && (has_higher_range(after, before, kind) || rises(kind, 1));
}

bool StepChange::loses(OperationKind kind) const {
  return compares(kind) && (has_higher_range(before, after, kind) || rises(kind, -1));
}

}  // namespace kstat
