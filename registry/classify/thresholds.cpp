#include "classify/thresholds.hpp"

#include <deque>

#include "classify/launch_limits.hpp"

namespace kstat {
namespace {

RuleSet with_limits(const RuleSet& original, const Thresholds& thresholds) {
  const auto ladder = [&](Hint hint, Ladder otherwise) {
    const auto found = thresholds.limits.find(hint);
    if (found == thresholds.limits.end()) return otherwise;
    const std::uint64_t usual = original.backend == Backend::sycl ? 0 : launch_limits::constant_buffer;
    return Ladder{found->second.argument_below, found->second.constant_below.value_or(usual)};
  };
  RuleSet rules = original;
  rules.name = thresholds.name;
  rules.original = &original;
  rules.no_hint = ladder(Hint::none, original.no_hint);
  const auto hinted = [&](Hint hint) {
    return ladder(hint, original.obeys(hint) ? original.ladder(hint) : rules.no_hint);
  };
  rules.light = hinted(Hint::light);
  rules.heavy = hinted(Hint::heavy);
  return rules;
}

}  // namespace

RulesChoice with_thresholds(const Thresholds& thresholds) {
  static std::deque<std::vector<RuleSet>> kept;
  std::vector<RuleSet>& all = kept.emplace_back();
  for (const RuleSet& original : rule_sets()) all.push_back(with_limits(original, thresholds));
  return {thresholds.base.backend, thresholds.base.rules, &all};
}

}  // namespace kstat
