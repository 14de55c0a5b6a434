#include "steps/locked_step.hpp"

#include <algorithm>
#include <cmath>

#include "model/names/stable_names.hpp"
#include "steps/paired_names.hpp"
#include "steps/places.hpp"

namespace kstat {
namespace {

// An even count needs no list.
PerStep count_of(const LockedStepLine& line, const LockedStep& step) {
  PerStep count{.mean = line.mean, .varies = line.varies, .usual = line.mean};
  if (line.least && line.most) count.range = CountRange{*line.least, std::max(*line.least, *line.most)};
  if (line.varies) {
    count.by_step = EntryCounts::parse(line.by_step).value();
  } else {
    const auto each = static_cast<std::uint64_t>(std::llround(line.mean));
    if (!count.range) count.range = CountRange{each, each};
    count.by_step.add(0, step.least_steps,
                      static_cast<std::uint64_t>(std::llround(line.mean * static_cast<double>(step.ranks))));
  }
  count.by_step.forget_from(step.least_steps);
  return count;
}

// The lock has no totals, since any two branches would both change those.
void sum_up(KindTotal& total, const Step& step) {
  PerStep& count = total.count;
  count.by_step.forget_from(step.steps.least);
  const Streaks listed{count.by_step.streaks()};
  const bool is_whole = listed.steps() == step.steps.most;
  if (is_whole) count.varies = !listed.range().is_even();
  if (is_whole && step.ranks == 1) count.range = listed.range();
  count.usual = count.mean;
  if (!count.varies) return;
  count.usual =
      is_whole ? std::optional(static_cast<double>(listed.median()) / static_cast<double>(step.ranks)) : std::nullopt;
}

}  // namespace

LockedStep locked_step(const Side& side, const Step& step) {
  LockedStep locked{.region = stable_label(step.choice.region),
                    .ranks = step.ranks,
                    .ranks_without = step.ranks_without,
                    .least_steps = step.steps.least,
                    .most_steps = step.steps.most,
                    .stretches = step.stretches,
                    .has_set_up = step.has_set_up,
                    .uncounted = {},
                    .ignores_threads = !step.counts_threads,
                    .lacks_threads = step.lacks_threads,
                    .transfer_sight = static_cast<std::uint64_t>(step.sight.source),
                    .has_unclear_syncs = step.sight.has_unclear_syncs,
                    .lines = {}};
  for (const OperationKind kind : operation_kinds) {
    if (!step.total(kind).is_counted) locked.uncounted.emplace(word(kind));
  }
  const RegionCounts regions = region_counts(side, step);
  for (const PairedName& name : names_for_lock(step)) {
    const StepLine& line = *name.line;
    const NameTotal& total = name.after;
    LockedStepLine& made = locked.lines.emplace_back();
    made.kind = line.kind;
    made.name = stable_label(line.name);
    made.mean = total.mean;
    made.varies = total.varies;
    if (total.range && !total.range->is_even())
      std::tie(made.least, made.most) = std::tie(total.range->least, total.range->most);
    if (total.varies) made.by_step = total.by_step.text();
    made.in_run = static_cast<std::uint64_t>(total.in_run);
    made.is_kokkos_own = line.origin == Author::kokkos;
    made.is_hidden = line.is_hidden;
    made.is_guess = line.is_guess;
    made.has_others = total.has_others;
    if (const auto found = regions.find({made.kind, made.name}); found != regions.end()) {
      for (const auto& [region, count] : found->second)
        made.regions.push_back(region + ':' + std::to_string(count.events));
    }
  }
  return locked;
}

std::optional<Step> step_in_lock(const Lock& lock, const StepChoice& choice) {
  const auto is_chosen = [&](const LockedStep& one) {
    return one.region == choice.region || one.region == stable_label(choice.region);
  };
  const auto locked = std::find_if(lock.steps.begin(), lock.steps.end(), is_chosen);
  if (locked == lock.steps.end() || !choice.is_region()) return std::nullopt;
  Step step;
  step.locked = &*locked;
  step.choice = choice;
  step.ranks = locked->ranks;
  step.ranks_without = locked->ranks_without;
  step.steps = {locked->least_steps, locked->most_steps};
  step.stretches = locked->stretches;
  step.has_set_up = locked->has_set_up;
  step.counts_threads = !locked->ignores_threads;
  step.lacks_threads = locked->lacks_threads;
  step.sight.source = std::min(TransferSight::Source::hook, static_cast<TransferSight::Source>(locked->transfer_sight));
  step.sight.has_unclear_syncs = locked->has_unclear_syncs;
  for (const LockedStepLine& one : locked->lines) {
    if (one.is_hidden && choice.ignores_hidden_transfers) {
      step.ignored_transfers = true;
      continue;
    }
    StepLine& line = step.lines.emplace_back();
    line.kind = one.kind;
    line.origin = one.is_kokkos_own ? Author::kokkos : Author::application;
    line.name = one.name;
    line.count = count_of(one, *locked);
    line.is_hidden = one.is_hidden;
    line.is_guess = one.is_guess;
    line.has_others = one.has_others;
    step.in_run[{line.kind, line.origin, line.name}] += one.in_run.value_or(0);
    PerStep& sum = step.totals.of(line.kind).count;
    sum.mean += line.count.mean;
    sum.varies = sum.varies || line.count.varies;
    sum.by_step.add(line.count.by_step);
  }
  for (const OperationKind kind : operation_kinds) {
    step.totals.of(kind).is_counted = locked->uncounted.count(std::string(word(kind))) == 0;
    sum_up(step.totals.of(kind), step);
  }
  return step;
}

}  // namespace kstat
