#include "steps/gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "model/gaps/kinds.hpp"
#include "render/units.hpp"
#include "steps/phrases.hpp"

namespace kstat {
namespace {

void add_blindness(Gaps& gaps, const StepTime& time, const StepChoice& choice) {
  if (!time.is_blind()) return;
  const std::uint64_t steps = std::max<std::uint64_t>(time.steps, 1);
  gaps.add(
      {.kind = &gap::step_blind,
       .count = 1,
       .details = {fmt::format(
           "kstat cannot see most of a time step: kernels, fences and copies take only {} of its {} ({}).",
           render::duration(time.explained_ns / steps), render::duration(time.total_ns / steps), step_name(choice))}});
}

void add_uncounted(Gaps& gaps, const Step& step) {
  if (!step.total(OperationKind::copy).is_counted) {
    gaps.add(gap::step_launches_only);
  } else if (!step.total(OperationKind::fence).is_counted) {
    gaps.add(gap::step_fences);
  }
}

void add_transfer_gap(Gaps& gaps, const GapKind& kind, const char* why) {
  gaps.add({.kind = &kind, .count = 1, .details = {why}});
}

constexpr const char* unclear_syncs =
    "Some DualView syncs were not counted: a host build gave need_sync another answer than a GPU build might, or one "
    "space stood for both sides. Call sync_host or sync_device, with no need_sync before it.";

void add_unseen_transfers(Gaps& gaps, const Step& step) {
  const TransferSight& sight = step.sight;
  if (!step.total(OperationKind::copy).is_counted) return;
  if (sight.source != TransferSight::Source::hook ||
      (sight.has_dual_views &&
       std::any_of(step.lines.begin(), step.lines.end(), std::mem_fn(&StepLine::is_unhooked)))) {
    add_transfer_gap(
        gaps, sight.has_dual_views ? gap::step_transfers : gap::step_possible_transfers,
        "Only this kstat's hook shows every DualView::sync and create_mirror_view_and_copy of a host run.");
  }
  if (!sight.has_unclear_syncs) return;
  add_transfer_gap(gaps, gaps.count(gap::step_transfers) != 0 ? gap::step_transfers : gap::step_possible_transfers,
                   unclear_syncs);
}

void add_uncompared_transfers(Gaps& gaps, const StepChange& change) {
  const TransferSight& before = change.before.sight;
  if (!change.compares(OperationKind::copy)) return;
  if (change.before.ignored_transfers || change.after.ignored_transfers) {
    add_transfer_gap(gaps, gap::step_transfers,
                     "The copies of DualView::sync and create_mirror_view_and_copy were not compared, since one run "
                     "could not show them all. Record both with this kstat and its hook.");
  } else if (change.after.sight.has_unclear_syncs && !before.has_unclear_syncs &&
             before.source == TransferSight::Source::hook) {
    add_transfer_gap(gaps, gap::step_transfers, unclear_syncs);
  }
  if (!change.gains_guesses()) return;
  add_transfer_gap(gaps, gap::step_transfers,
                   "A step has more DualView syncs that may transfer. In a host build a space does not show the side: "
                   "call modify_host or modify_device, and sync_host or sync_device.");
}

void add_outside_work(Gaps& gaps, const GapKind& kind, const Step& step) {
  const std::string work = list_by_kind(step, [](const KindTotal& total, OperationKind operation) {
    const double mean = total.between.count < 1 ? total.between.count : std::round(total.between.count);
    return mean != 0 ? render::counted_mean(mean, word(operation)) : "";
  });
  if (work.empty()) return;
  const bool has_set_up = std::any_of(step.totals.begin(), step.totals.end(),
                                      [](const KindTotal& total) { return total.between.has_set_up; });
  gaps.add(
      {.kind = &kind,
       .count = 1,
       .details = {fmt::format("Not counted, since they happen outside the region{}: on average per step, {}{}.",
                               step.lacks_threads ? " or on other threads" : "", has_set_up ? "at most " : "", work)}});
}

void add_lengths(Gaps& gaps, const StepChange& change) {
  if (!change.steps_compared) return;
  const std::string how = *change.steps_compared != 0
                              ? "over as few as " + render::counted(*change.steps_compared, "step") + " from the start"
                              : "only by their ranges, since a run has no list of its steps";
  gaps.add({.kind = &gap::step_lengths,
            .count = 1,
            .details = {fmt::format("The runs have {} and {}, so counts that differ between steps were compared {}.",
                                    render::grouped(change.before.steps.most),
                                    render::counted(change.after.steps.most, "step"), how)}});
}

// Those counts are estimates, which a set-up of the same names can raise a little. If the runs differ in length, so may
// any that is not steady, and a mesh that changes makes none of them steady.
bool gains_outside(const StepChange& change) {
  if (change.before.locked != nullptr) return false;  // A lock holds no estimates.
  return !change.steps_compared && std::any_of(operation_kinds.begin(), operation_kinds.end(), [&](OperationKind kind) {
    const double before = change.before.total(kind).between.count;
    const Between& after = change.after.total(kind).between;
    return change.compares(kind) &&
           (change.is_as_long() ? after.count : after.steady) > before + (before == 0 ? 0 : 0.5);
  });
}

}  // namespace

Gaps gaps_of(const Step& step) {
  Gaps gaps;
  add_uncounted(gaps, step);
  add_unseen_transfers(gaps, step);
  add_blindness(gaps, step.time, step.choice);
  add_outside_work(gaps, gap::step_outside, step);
  if (step.lacks_threads) gaps.add(gap::step_threads);
  if (step.has_graphs) gaps.add(gap::step_graphs);
  if (step.lacks_regions) gaps.add(gap::step_limit);
  gaps.add(gap::step_ranks, step.ranks_without);
  return gaps;
}

Gaps gaps_of(const StepChange& change) {
  Gaps gaps = gaps_of(change.after);
  add_uncounted(gaps, change.before);
  if (gaps.count(gap::step_launches_only) != 0) gaps.remove(gap::step_fences);
  if (change.before.lacks_threads && !change.after.lacks_threads) gaps.add(gap::step_threads);
  add_lengths(gaps, change);
  add_uncompared_transfers(gaps, change);
  if (gaps.count(gap::step_transfers) != 0) gaps.remove(gap::step_possible_transfers);
  if (change.after.ranks_without <= change.before.ranks_without) gaps.remove(gap::step_ranks);
  if (gains_outside(change)) {
    gaps.remove(gap::step_outside);
    add_outside_work(gaps, gap::step_outside_gains, change.after);
  }
  return gaps;
}

Gaps gaps_of_picked_step(const Side& side) {
  Gaps gaps;
  if (const std::optional<StepChoice> choice = pick_step(side.profile, side.rows))
    add_blindness(gaps, step_time(side.profile, *choice), *choice);
  if (side.profile.has_graphs()) gaps.add(gap::step_graphs);
  return gaps;
}

}  // namespace kstat
