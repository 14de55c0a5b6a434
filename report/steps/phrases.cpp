#include "steps/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/text_table.hpp"
#include "render/units.hpp"

namespace kstat {

std::string step_name(const StepChoice& choice) {
  return fmt::format("the {} \"{}\"", choice.is_region() ? "region" : "kernel",
                     render::elided(choice.is_region() ? choice.region : choice.kernel, 80));
}

std::string per_step_text(const PerStep& count, OperationKind kind) {
  const std::string mean = render::counted_mean(count.mean, word(kind));
  if (!count.range || count.range->is_even()) return count.varies ? mean + " on average" : mean;
  return fmt::format("{} on average ({} to {})", mean, render::grouped(count.range->least),
                     render::grouped(count.range->most));
}

std::string list_by_kind(const Step& step, const std::function<std::string(const KindTotal&, OperationKind)>& text) {
  std::vector<std::string> parts;
  for (const OperationKind kind : operation_kinds) {
    if (!step.total(kind).is_counted) continue;
    if (std::string part = text(step.total(kind), kind); !part.empty()) parts.push_back(std::move(part));
  }
  if (parts.size() < 2) return parts.empty() ? "" : parts.front();
  return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

}  // namespace kstat
