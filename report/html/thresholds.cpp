#include "html/thresholds.hpp"

namespace kstat::html {

void Thresholds::add(Ladder ladder, const std::string& name) {
  using render::Value;
  for (const std::uint64_t limit : {ladder.argument_below, ladder.constant_below}) {
    const bool divides = limit != 0 && ladder.headroom(0) && ladder.mechanism(limit - 1) != ladder.mechanism(limit);
    if (!divides || !limits_.insert(limit).second) continue;
    table_.add({Value(limit), Value::unless_empty(word(ladder.mechanism(limit))), Value::unless_empty(name)});
  }
}

}  // namespace kstat::html
