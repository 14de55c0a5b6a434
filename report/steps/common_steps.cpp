#include "steps/common_steps.hpp"

namespace kstat {

// Each stretch has its own steps, since those of two regions may have come in turn.
CommonSteps::CommonSteps(const Step& before, const Step& after) {
  Span next{0, 0, 0};
  bool has_left_out = false;
  for (std::size_t i = 0; i < std::min(before.stretches.size(), after.stretches.size()); ++i) {
    const std::uint64_t both = std::min(before.stretches[i], after.stretches[i]);
    const bool leaves_out = before.stretches[i] != after.stretches[i] && both > 1;
    has_left_out = has_left_out || leaves_out;
    next.steps = both - (leaves_out ? 1 : 0);
    Span* const last = spans_.empty() ? nullptr : &spans_.back();
    if (last != nullptr && last->first_before + last->steps == next.first_before &&
        last->first_after + last->steps == next.first_after) {
      last->steps += next.steps;
    } else if (next.steps != 0) {
      spans_.push_back(next);
    }
    next.first_before += before.stretches[i];
    next.first_after += after.stretches[i];
  }
  if (!has_left_out && !spans_.empty() && spans_.back().steps > 1) --spans_.back().steps;
}

std::uint64_t CommonSteps::size() const {
  std::uint64_t steps = 0;
  for (const Span& span : spans_) steps += span.steps;
  return steps;
}

PairedCounts CommonSteps::paired(const EntryCounts& before, const EntryCounts& after) const {
  PairedCounts pair;
  for (const Span& span : spans_) {
    auto old_streaks = before.streaks(span.first_before, span.first_before + span.steps);
    auto new_streaks = after.streaks(span.first_after, span.first_after + span.steps);
    auto a = old_streaks.begin();
    auto b = new_streaks.begin();
    while (a != old_streaks.end() && b != new_streaks.end()) {
      const std::uint64_t steps = std::min(a->entries, b->entries);
      pair.before.push_back({a->count, steps});
      pair.after.push_back({b->count, steps});
      if ((a->entries -= steps) == 0) ++a;
      if ((b->entries -= steps) == 0) ++b;
    }
  }
  return pair;
}

}  // namespace kstat
