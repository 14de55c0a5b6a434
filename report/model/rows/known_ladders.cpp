#include "model/rows/known_ladders.hpp"

#include <algorithm>

#include "classify/alternatives.hpp"

namespace kstat {
namespace {

bool has_ladder(const KernelRow& row) {
  return row.site != nullptr && !row.site->is_always_argument() && mechanism_rank(row.placement.mechanism) != 0;
}

}  // namespace

KnownLadders::KnownLadders(const std::vector<KernelRow>& rows) {
  for (const KernelRow& row : rows) {
    if (!has_ladder(row) || row.placement.rules != nullptr) continue;
    const auto [entry, is_new] = fitting_.try_emplace({row.program, row.site->backend});
    std::vector<const RuleSet*>& sets = entry->second;
    for (const RuleSet& rules : rule_sets()) {
      if (is_new && rules.backend == row.site->backend) sets.push_back(&rules);
    }
    sets.erase(
        std::remove_if(sets.begin(), sets.end(),
                       [&](const RuleSet* rules) { return !could_have_chosen(*rules, *row.site, row.placement); }),
        sets.end());
  }
}

std::optional<Ladder> KnownLadders::of(const KernelRow& row) const {
  if (!has_ladder(row)) return std::nullopt;
  if (row.placement.rules != nullptr) return row.placement.rules->ladder(*row.site);
  const std::vector<const RuleSet*>& sets = fitting_.at({row.program, row.site->backend});
  if (sets.empty()) return std::nullopt;
  const Ladder first = sets.front()->ladder(*row.site);
  const auto agrees = [&](const RuleSet* rules) { return rules->ladder(*row.site) == first; };
  return std::all_of(sets.begin(), sets.end(), agrees) ? std::optional(first) : std::nullopt;
}

}  // namespace kstat
