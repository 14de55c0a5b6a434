#include "steps/phrases.hpp"

#include <fmt/format.h>

#include "render/text_table.hpp"
#include "render/units.hpp"

namespace kstat {

std::string step_name(const StepChoice& choice) {
  return fmt::format("the {} \"{}\"", choice.is_region() ? "region" : "kernel",
                     render::elided(choice.is_region() ? choice.region : choice.kernel, 80));
}

std::string per_step_text(const PerStep& count, OperationKind kind) {
  std::string text =
      render::counted_mean(count.usual_or_mean(), word(kind)) + (count.varies && !count.usual ? " on average" : "");
  if (!count.range || count.range->is_even()) return text;
  return fmt::format("{} ({} to {})", text, render::grouped(count.range->least), render::grouped(count.range->most));
}

ChangeTexts change_texts(const StepChange& change, OperationKind kind) {
  KindChange total = change.totals.of(kind);
  const double gain = total.after.usual_or_mean() - total.before.usual_or_mean();
  if (!total.before.usual || !total.after.usual || !(change.gains(kind) ? gain > 0 : gain < 0))
    total.before.usual = total.after.usual = std::nullopt;
  return {per_step_text(total.before, kind), per_step_text(total.after, kind)};
}

std::string steps_with_text(const EntryCounts& by_step, const Step& step) {
  if (by_step.known() != step.steps.most) return "";
  return render::grouped(Streaks{by_step.streaks()}.steps_with_any()) + " of " +
         render::counted(step.steps.most, "step");
}

std::string list_by_kind(const Step& step, const std::function<std::string(const KindTotal&, OperationKind)>& text) {
  std::vector<std::string> parts;
  for (const OperationKind kind : operation_kinds) {
    if (!step.total(kind).is_counted) continue;
    if (std::string part = text(step.total(kind), kind); !part.empty()) parts.push_back(std::move(part));
  }
  return render::joined_with_and(parts);
}

}  // namespace kstat
