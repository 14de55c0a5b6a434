#include "steps/paired_names.hpp"

#include "model/names/line_numbers.hpp"
#include "model/names/stable_names.hpp"

namespace kstat {
namespace {

void add_line(NameTotal& total, const StepLine& line) {
  const PerStep& count = line.count;
  total.mean += count.mean;
  total.varies = total.varies || count.varies;
  total.range =
      total.range && count.range
          ? std::optional(CountRange{total.range->least + count.range->least, total.range->most + count.range->most})
          : std::nullopt;
  total.by_step.add(count.by_step);
  total.has_others = total.has_others || line.has_others;
}

std::set<std::string_view> names_in(const Step& step) {
  std::set<std::string_view> names;
  for (const StepLine& line : step.lines) names.insert(line.name);
  return names;
}

std::vector<PairedName> pair_names(const Step& before, const Step& after, bool by_stable_labels) {
  const std::set<std::string_view> old_names = names_in(before);
  const std::set<std::string_view> new_names = names_in(after);
  const std::map<std::string_view, std::string_view> moved = moved_labels(old_names, new_names);
  const auto key_of = [&](LineName key, bool is_old) {
    auto& name = std::get<std::string>(key);
    if (by_stable_labels) {
      if ((is_old ? before : after).locked == nullptr) name = stable_label(name);
    } else if (const auto now = moved.find(name); is_old && now != moved.end()) {
      name = now->second;
    }
    if (std::string plain = without_numbers(name); old_names.count(plain) != 0 || new_names.count(plain) != 0)
      name = std::move(plain);
    return key;
  };
  std::map<LineName, PairedName> pairs;
  for (const auto& [step, side] : {std::pair(&after, &PairedName::after), std::pair(&before, &PairedName::before)}) {
    for (const StepLine& line : step->lines) {
      const LineName key = key_of({line.kind, line.origin, line.name}, step == &before);
      add_line(pairs.try_emplace(key, PairedName{&line}).first->second.*side, line);
    }
  }
  for (const auto& [step, side] : {std::pair(&after, &PairedName::after), std::pair(&before, &PairedName::before)}) {
    for (const auto& [name, count] : step->in_run) {
      const auto found = pairs.find(key_of(name, step == &before));
      if (found != pairs.end()) (found->second.*side).in_run += static_cast<double>(count);
    }
  }
  std::vector<PairedName> all;
  all.reserve(pairs.size());
  for (auto& [key, pair] : pairs) all.push_back(std::move(pair));
  return all;
}

// A lock does not list what only the set-up does. Such work may fall on a later step if the run has another length, or
// on an early one if a thread is late with it.
bool may_have_been_set_up(const NameTotal& total, const Step& before, const Step& after) {
  if (total.range && total.range->least != 0) return false;
  return before.steps.most != after.steps.most || Streaks{total.by_step.streaks(after.steps.most / 2)}.total() == 0;
}

}  // namespace

std::vector<PairedName> paired_names(const Step& before, const Step& after) {
  std::vector<PairedName> all = pair_names(before, after, before.locked != nullptr || after.locked != nullptr);
  for (PairedName& pair : all) {
    if (before.locked != nullptr && pair.before.in_run == 0 && may_have_been_set_up(pair.after, before, after))
      pair.before.in_run = pair.after.in_run * static_cast<double>(before.ranks) / static_cast<double>(after.ranks);
  }
  return all;
}

std::vector<PairedName> names_for_lock(const Step& step) { return pair_names({}, step, true); }

}  // namespace kstat
