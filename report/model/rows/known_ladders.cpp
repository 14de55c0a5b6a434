#include "model/rows/known_ladders.hpp"

#include <algorithm>

namespace kstat {
namespace {

bool has_ladder(const KernelRow& row) {
  return row.site != nullptr && !row.site->is_always_argument() && mechanism_rank(row.placement.mechanism) != 0;
}

bool fits(const RuleSet& rules, const KernelRow& row) {
  const Placement& placement = row.placement;
  const std::optional<SizeBound> sizes = rules.ladder(*row.site).sizes_of(placement.mechanism);
  return sizes && placement.closure_max.value_or(sizes->least) >= sizes->least &&
         placement.closure_min.value_or(0) <= sizes->most.value_or(UINT64_MAX);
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
    sets.erase(std::remove_if(sets.begin(), sets.end(), [&](const RuleSet* rules) { return !fits(*rules, row); }),
               sets.end());
  }
}

std::optional<Ladder> KnownLadders::of(const KernelRow& row) const {
  if (!has_ladder(row)) return std::nullopt;
  if (row.placement.rules != nullptr) return row.placement.rules->ladder(*row.site);
  const std::vector<const RuleSet*>& sets = fitting_.at({row.program, row.site->backend});
  if (sets.empty()) return std::nullopt;
  const Ladder first = sets.front()->ladder(*row.site);
  const auto agrees = [&](const RuleSet* rules) {
    const Ladder other = rules->ladder(*row.site);
    return other.argument_below == first.argument_below && other.constant_below == first.constant_below;
  };
  return std::all_of(sets.begin(), sets.end(), agrees) ? std::optional(first) : std::nullopt;
}

}  // namespace kstat
