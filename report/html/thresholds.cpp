#include "html/thresholds.hpp"

namespace kstat::html {

void ThresholdLines::add(const KernelRow& row, const std::optional<Ladder>& ladder, const std::string& rules) {
  if (!ladder) return;
  if (row.placement.rules != nullptr) add(row.program, row.placement.rules->no_hint, rules);
  const bool has_hint = row.site->hint > Hint::none && rules.empty();
  add(row.program, *ladder, has_hint ? std::string(word(row.site->hint)) + " hint" : rules);
}

void ThresholdLines::add(std::string_view program, Ladder ladder, const std::string& name) {
  using render::Value;
  for (const std::uint64_t limit : {ladder.argument_below, ladder.constant_below}) {
    const bool divides = limit != 0 && ladder.headroom(0) && ladder.mechanism(limit - 1) != ladder.mechanism(limit);
    if (!divides || !limits_.emplace(program, limit).second) continue;
    table_.add({Value::unless_empty(program), Value(limit), Value::unless_empty(word(ladder.mechanism(limit))),
                Value::unless_empty(name)});
  }
}

}  // namespace kstat::html
