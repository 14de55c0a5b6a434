#include "classify/thresholds.hpp"

#include <deque>

namespace kstat {
namespace {

constexpr std::uint64_t constant_memory_bytes = 32768;

RuleSet changed(const RuleSet& original, const Thresholds& thresholds) {
  const auto ladder = [&](Hint hint, Ladder otherwise) {
    const auto found = thresholds.limits.find(hint);
    if (found == thresholds.limits.end()) return otherwise;
    const std::uint64_t usual = original.backend == Backend::sycl ? 0 : constant_memory_bytes;
    return Ladder{found->second.argument_below, found->second.constant_below.value_or(usual)};
  };
  RuleSet rules = original;
  rules.name = thresholds.name;
  rules.original = &original;
  rules.no_hint = ladder(Hint::none, original.no_hint);
  const auto hinted = [&](Hint hint) {
    const Ladder own = original.ladder(hint);
    const bool has_effect =
        own.argument_below != original.no_hint.argument_below || own.constant_below != original.no_hint.constant_below;
    return ladder(hint, has_effect ? own : rules.no_hint);
  };
  rules.light = hinted(Hint::light);
  rules.heavy = hinted(Hint::heavy);
  return rules;
}

}  // namespace

RulesChoice with_thresholds(const Thresholds& thresholds) {
  static std::deque<std::vector<RuleSet>> kept;
  std::vector<RuleSet>& all = kept.emplace_back();
  for (const RuleSet& original : rule_sets()) all.push_back(changed(original, thresholds));
  return {thresholds.base.backend, thresholds.base.rules, &all};
}

}  // namespace kstat
