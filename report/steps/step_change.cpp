#include "steps/step_change.hpp"

#include <algorithm>
#include <cmath>

#include "model/names/line_numbers.hpp"
#include "steps/common_steps.hpp"

namespace kstat {
namespace {

constexpr double rounding = 1e-9;

double spread_of(CountRange range) { return static_cast<double>(range.most - range.least); }

// The lines of one name in one run.
struct NameTotal {
  double mean = 0;
  bool varies = false;
  std::optional<double> spread = 0.0;  // Between the fewest and the most in a step.
  EntryCounts by_step;
  std::uint64_t in_run = 0;
  bool has_others = false;

  void add(const StepLine& line) {
    const PerStep& count = line.count;
    mean += count.mean;
    varies = varies || count.varies;
    if (count.varies) spread = spread && count.range ? std::optional(*spread + spread_of(*count.range)) : std::nullopt;
    by_step.add(count.by_step);
    in_run += line.in_run;
    has_others = has_others || line.has_others;
  }
};

struct BeforeAndAfter {
  const StepLine* line;
  NameTotal before = {};
  NameTotal after = {};
};

std::set<std::string_view> names_in(const Step& step) {
  std::set<std::string_view> names;
  for (const StepLine& line : step.lines) names.insert(line.name);
  return names;
}

// A name is the same after its line has moved, and where only one run had enough of its kind to show it with a `*`.
std::vector<BeforeAndAfter> paired_lines(const Step& before, const Step& after) {
  const std::set<std::string_view> old_names = names_in(before);
  const std::set<std::string_view> new_names = names_in(after);
  const std::map<std::string_view, std::string_view> moved = moved_labels(old_names, new_names);
  std::vector<BeforeAndAfter> all;
  std::map<std::tuple<OperationKind, Author, std::string>, std::size_t> index;
  const auto pair_of = [&](const StepLine& line, std::string_view name) -> BeforeAndAfter& {
    const std::string plain = without_numbers(name);
    const bool is_numbered = old_names.count(plain) != 0 || new_names.count(plain) != 0;
    const auto [entry, is_new] =
        index.try_emplace({line.kind, line.origin, is_numbered ? plain : std::string(name)}, all.size());
    return is_new ? all.emplace_back(BeforeAndAfter{&line}) : all[entry->second];
  };
  for (const StepLine& line : after.lines) pair_of(line, line.name).after.add(line);
  for (const StepLine& line : before.lines) {
    const auto now = moved.find(line.name);
    pair_of(line, now != moved.end() ? now->second : line.name).before.add(line);
  }
  return all;
}

PerStep count_in(const Streaks& streaks, const Step& step) {
  const CountRange range = streaks.range();
  const auto ranks = static_cast<double>(step.ranks);
  return {.mean = streaks.total() / static_cast<double>(streaks.steps()) / ranks,
          .range = step.ranks == 1 ? std::optional(range) : std::nullopt,
          .varies = !range.is_even(),
          .usual = static_cast<double>(streaks.median()) / ranks};
}

// Output in every tenth step may fall once more in one run, so a count may differ by what one step can have more than
// another. One that is higher in every step, or lower in every step, has no such excuse.
LineChange change_in(const PairedCounts& counts, const StepLine& line, const Step& before, const Step& after) {
  LineChange change{&line, count_in(counts.before, before).mean, count_in(counts.after, after).mean};
  const auto old_ranks = static_cast<double>(before.ranks);
  const auto new_ranks = static_cast<double>(after.ranks);
  const auto moves_with_mean = [&](const EntryCounts::Streak& a, const EntryCounts::Streak& b) {
    return (static_cast<double>(b.count) / new_ranks - static_cast<double>(a.count) / old_ranks) * change.gain() > 0;
  };
  if (std::equal(counts.before.begin(), counts.before.end(), counts.after.begin(), moves_with_mean)) return change;
  change.slack = std::max(spread_of(counts.before.range()) / old_ranks, spread_of(counts.after.range()) / new_ranks) /
                 static_cast<double>(counts.after.steps());
  return change;
}

// With no list of steps, the longer run may have more of its heaviest steps, and so any mean within its range.
LineChange change_of_means(const BeforeAndAfter& pair, std::uint64_t fewest_steps) {
  const auto slack = [&](const NameTotal& total) {
    return total.spread.value_or(std::ceil(total.mean) / static_cast<double>(fewest_steps));
  };
  return {pair.line, pair.before.mean, pair.after.mean, std::max(slack(pair.before), slack(pair.after))};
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

  for (const BeforeAndAfter& pair : paired_lines(before, after)) {
    if (!compares(pair.line->kind)) continue;
    LineChange change{pair.line, pair.before.mean, pair.after.mean};
    // Work that a run does so many times falls on other steps if the run's length differs, and so does the work of a
    // thread that the step does not wait for.
    const bool may_shift =
        (pair.before.varies || pair.after.varies) && (!is_as_long() || pair.before.has_others || pair.after.has_others);
    if (may_shift || pair.line->is_guess) totals.of(pair.line->kind).has_sure_range = false;
    if (may_shift && pair.before.in_run == pair.after.in_run) continue;
    if (may_shift && !is_as_long()) {
      const PairedCounts counts = common.paired(pair.before.by_step, pair.after.by_step);
      steps_compared = std::min(counts.after.steps(), steps_compared.value_or(UINT64_MAX));
      change = counts.after.empty() ? change_of_means(pair, std::min(before.steps.least, after.steps.least))
                                    : change_in(counts, *pair.line, before, after);
    }
    const bool is_in_both = change.before != 0 && change.after != 0;
    if (std::abs(change.gain()) > (is_in_both ? change.slack : 0) + rounding) lines.push_back(change);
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
