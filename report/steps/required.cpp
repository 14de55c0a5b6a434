#include "steps/required.hpp"

#include <algorithm>

#include "model/names/line_numbers.hpp"
#include "model/names/stable_names.hpp"
#include "model/rows/kernel_choice.hpp"
#include "render/text_table.hpp"
#include "render/units.hpp"
#include "support/error.hpp"

namespace kstat {
namespace {

std::string quoted(const std::string& name) { return '\'' + render::elided(name, 60) + '\''; }

// The most like `wanted` first.
std::string regions_to_try(const Profile& profile, const std::string& wanted) {
  constexpr std::size_t longest_compared = 100;
  std::set<std::pair<std::size_t, std::string>> found;
  for (const auto& [id, run] : profile.runs) {
    for (const Region& region : run.regions) {
      if (region.kind != RegionKind::region) continue;
      found.emplace(edits_between(wanted.substr(0, longest_compared), region.name.substr(0, longest_compared), true),
                    region.name);
    }
  }
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const auto& [edits, name] : found) names.push_back(quoted(name));
  return names.empty() ? "it has no regions, which Kokkos::Profiling::pushRegion makes"
                       : "it has " + render::some_names(names);
}

StepChoice kernel_choice(const Side& side, const std::string& word) {
  const KernelChoice found = choose_kernel(side.rows, word);
  std::vector<std::string> names;
  for (const KernelRow* row : found.matches.empty() ? found.nearest : found.matches) {
    if (std::find(names.begin(), names.end(), quoted(row->name)) == names.end()) names.push_back(quoted(row->name));
  }
  const std::string list = render::some_names(names);
  if (found.matches.empty())
    throw Error(side.name + ": no kernel " + quoted(word) + (names.empty() ? "" : "; the nearest are " + list));
  if (names.size() > 1) throw Error(side.name + ": " + quoted(word) + " names several kernels: " + list);
  return carried_over({{}, found.matches.front()->name}, side.rows);
}

void require_run(const Side& side) {
  if (side.lock != nullptr && side.lock->steps.empty())
    throw Error(side.name + ": it holds no time step; write it from inputs that have a run, with --steps and --accept");
  if (side.lock == nullptr && !side.profile.has_recorded_run())
    throw Error(side.name + ": it is not a recorded run, so it has no time steps; record one with kstat run");
  if (side.profile.is_behind_tool()) {
    throw Error(side.name +
                ": another tool passed only some events on to kstat, so its time steps are incomplete; record with "
                "libkstat.so first in KOKKOS_TOOLS_LIBS");
  }
}

bool has_region(const Profile& profile, const std::string& pattern) {
  return std::any_of(profile.runs.begin(), profile.runs.end(), [&](const auto& entry) {
    const std::vector<RegionIndex> around = steps_around(entry.second, pattern);
    return std::any_of(around.begin(), around.end(), [](RegionIndex step) { return step != no_region; });
  });
}

Step chosen_step(const Side& side, const StepChoice& choice) {
  if (std::optional<Step> step = step_in(side, choice)) return std::move(*step);
  if (side.lock != nullptr)
    throw Error(side.name + ": it holds no step of the region " + quoted(choice.region) +
                "; add --accept to write it anew");
  if (!choice.is_region())
    throw Error(side.name + ": " + quoted(choice.kernel) + " was not launched twice, so it marks no step");
  if (has_region(side.profile, choice.region)) {
    throw Error(side.name + ": no entry of the region " + quoted(choice.region) +
                " was counted: each came during a pause, or has no pop");
  }
  throw Error(side.name + ": no region " + quoted(choice.region) + "; " + regions_to_try(side.profile, choice.region));
}

std::set<std::string_view> region_names(const Profile& profile) {
  std::set<std::string_view> names;
  for (const auto& [id, run] : profile.runs) {
    for (const Region& region : run.regions) names.insert(region.name);
  }
  return names;
}

// The name itself, unless it is missing and just one has its words around another line number.
std::string_view with_own_line(std::string_view name, const std::set<std::string_view>& names) {
  if (names.count(name) != 0) return name;
  const std::string rest = split_lines(name).rest;
  const auto is_alike = [&](std::string_view other) { return rest != name && split_lines(other).rest == rest; };
  return std::count_if(names.begin(), names.end(), is_alike) == 1 ? *std::find_if(names.begin(), names.end(), is_alike)
                                                                  : name;
}

// What a region's name or path from `own` is called in `other`, where its line may have moved.
std::string region_in(const Side& other, std::string_view path, const Side& own) {
  const std::set<std::string_view> names = region_names(other.profile);
  const std::map<std::string_view, std::string_view> moved = moved_labels(region_names(own.profile), names);
  constexpr std::string_view slash = " / ";
  std::string found;
  for (std::size_t at = 0; at <= path.size();) {
    const std::string_view name = path.substr(at, path.find(slash, at) - at);
    const auto now = moved.find(name);
    found.append(at != 0 ? slash : "").append(now != moved.end() ? now->second : with_own_line(name, names));
    at += name.size() + slash.size();
  }
  return found;
}

// What a lock's region is called in `side`. Where lines alone tell several apart, only kstat's own pick can decide.
std::string locked_region_in(const Side& side, const std::string& locked) {
  std::vector<std::string_view> names;
  for (const std::string_view name : region_names(side.profile)) {
    if (stable_label(name) == locked) names.push_back(name);
  }
  if (names.size() < 2) return names.empty() ? locked : std::string(names.front());
  const std::optional<StepChoice> picked = pick_step(side.profile, side.rows);
  return picked && stable_label(picked->region) == locked ? picked->region : "";
}

// What one run could not count of other threads, or of hidden transfers, is left out of both, so that it is no gain.
std::unique_ptr<StepChange> change_between(const Side& before, Step old_step, const Side& after, Step new_step) {
  const bool counts_threads = old_step.counts_threads && new_step.counts_threads;
  const bool see_alike = old_step.sight.source == new_step.sight.source;
  for (const auto& [side, step] : {std::pair(&before, &old_step), std::pair(&after, &new_step)}) {
    StepChoice choice = step->choice;
    choice.ignores_other_threads = !counts_threads && step->has_threads;
    choice.ignores_hidden_transfers = !see_alike;
    if (choice.ignores_other_threads || choice.ignores_hidden_transfers) *step = chosen_step(*side, choice);
  }
  return std::make_unique<StepChange>(std::move(old_step), std::move(new_step));
}

// The choices that may stand for one step, in the old side and in the new.
std::pair<StepChoice, StepChoice> same_step(const Side& before, const Side& after, const StepChoice& choice,
                                            bool is_old) {
  const Side& other = is_old ? after : before;
  StepChoice own = choice;
  own.keeps_early_work = true;
  StepChoice carried = carried_over(own, other.rows);
  const Side& from = is_old ? before : after;
  carried.region = from.lock != nullptr ? locked_region_in(other, own.region) : region_in(other, own.region, from);
  return is_old ? std::pair(own, carried) : std::pair(carried, own);
}

}  // namespace

Step required_step(const Side& side, const std::string& region, const std::string& kernel) {
  require_run(side);
  const std::optional<StepChoice> choice = !region.empty()   ? StepChoice{region}
                                           : !kernel.empty() ? kernel_choice(side, kernel)
                                                             : pick_step(side.profile, side.rows);
  if (!choice) {
    throw Error(side.name + ": no region or kernel recurs, so there is no time step to find; give --region NAME (" +
                regions_to_try(side.profile, "step") + ')');
  }
  return chosen_step(side, *choice);
}

Step step_to_compare(const Side& side, const std::string& region) {
  if (region.empty()) throw Error("--steps: the region's name is empty");
  require_run(side);
  return chosen_step(side, {.region = region, .keeps_early_work = true});
}

std::unique_ptr<StepChange> required_change(const Side& before, const Side& after, const std::string& region) {
  require_run(before);
  require_run(after);
  if (before.lock != nullptr || after.lock != nullptr) {
    const auto own_name = [&](const Side& side) {
      if (side.lock != nullptr || has_region(side.profile, region)) return region;
      const std::string moved = locked_region_in(side, stable_label(region));
      return moved.empty() ? region : moved;
    };
    Step old_step = step_to_compare(before, own_name(before));
    return change_between(before, std::move(old_step), after, step_to_compare(after, own_name(after)));
  }
  const std::string old_region = has_region(before.profile, region) ? region : region_in(before, region, after);
  Step old_step = step_to_compare(before, old_region);
  return change_between(before, std::move(old_step), after,
                        step_to_compare(after, region_in(after, old_region, before)));
}

std::vector<std::unique_ptr<StepChange>> picked_changes(const Side& before, const Side& after) {
  std::vector<std::unique_ptr<StepChange>> changes;
  if (before.profile.is_behind_tool() || after.profile.is_behind_tool()) return changes;
  const auto compare = [&](const StepChoice& choice, bool is_old) {
    const auto [old_choice, new_choice] = same_step(before, after, choice, is_old);
    std::optional<Step> old_step = step_in(before, old_choice);
    std::optional<Step> new_step = old_step ? step_in(after, new_choice) : std::nullopt;
    if (new_step) changes.push_back(change_between(before, std::move(*old_step), after, std::move(*new_step)));
  };
  if (const Side& locked = before.lock != nullptr ? before : after; locked.lock != nullptr) {
    for (const LockedStep& step : locked.lock->steps) compare({.region = step.region}, &locked == &before);
    return changes;
  }
  // A change may make another region the likeliest step.
  for (const Side* side : {&after, &before}) {
    const std::optional<StepChoice> choice = changes.empty() ? pick_step(side->profile, side->rows) : std::nullopt;
    if (choice) compare(*choice, side == &before);
  }
  return changes;
}

}  // namespace kstat
