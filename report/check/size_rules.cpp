#include <fmt/format.h>

#include "check/rules.hpp"
#include "model/columns/kernel_columns.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::grouped;

using It = const Demand&;

struct SizeRule {
  std::string_view name;
  std::string_view title;
  Severity severity = Severity::error;
  bool (*test)(It);
  std::string (*message)(It);  // A few words.
  std::string_view remedy;
};

enum class Kept : std::uint8_t { yes, no, unknown };

// An unknown size is judged by its bounds. Where those leave a doubt, a kernel of Kokkos's own still passes.
Kept keeps(It it, std::optional<std::uint64_t> size, std::optional<std::uint64_t> least,
           std::optional<std::uint64_t> limit) {
  if (!limit || it.row->site == nullptr) return Kept::yes;
  if (size) return size <= limit ? Kept::yes : Kept::no;
  if (least > limit) return Kept::no;
  const std::optional<std::uint64_t> most = it.row->placement.closure_max;
  return (most && most <= limit) || it.row->is_kokkos_own() ? Kept::yes : Kept::unknown;
}

Kept keeps_closure_size(It it) {
  return keeps(it, it.row->placement.closure_size, it.row->placement.closure_min, it.limits.closure_size);
}

Kept keeps_functor_size(It it) {
  return keeps(it, it.row->site != nullptr ? it.row->site->functor_size : std::nullopt, {}, it.limits.functor_size);
}

bool is_too_slow(It it) {
  return it.limits.mechanism && mechanism_rank(it.row->placement.mechanism) > mechanism_rank(*it.limits.mechanism);
}

bool is_new(It it) { return it.change != nullptr && !it.change->has_sure_baseline(); }

// Its likely size passes, but not all of its range.
bool is_borderline(It it) {
  const Placement& placement = it.row->placement;
  const bool may_be_too_slow = placement.evidence == Evidence::borderline && it.limits.mechanism && !is_too_slow(it) &&
                               mechanism_rank(placement.at_worst) > mechanism_rank(*it.limits.mechanism);
  const bool may_be_too_large = it.limits.closure_size && placement.closure_size &&
                                keeps_closure_size(it) == Kept::yes && placement.closure_max > it.limits.closure_size;
  const bool is_as_before = it.change != nullptr && !is_new(it) && it.change->change == Change::same;
  return (may_be_too_slow && !is_as_before) || may_be_too_large;
}

constexpr std::string_view explain_it =
    "Kokkos copies all that a kernel captures at each launch, by a slower way if it is large. Capture only the members "
    "that the kernel reads, as local copies. kstat explain shows what takes the bytes.";

std::string worse_sentence(It it) {
  const Placement& before = it.change->before->placement;
  const Placement& after = it.row->placement;
  const std::string old_size = closure_text(before);
  const std::string new_size = closure_text(after);
  return fmt::format(
      "launch by {} → {} memory{}", word(before.mechanism), word(after.mechanism),
      old_size.empty() || new_size.empty() ? "" : fmt::format(", with {} → {} bytes to copy", old_size, new_size));
}

const std::vector<SizeRule>& size_rules() {
  static const std::vector<SizeRule> rules{
      {.name = "worse",
       .title = "A kernel is slower to launch",
       .test = [](It it) { return is_too_slow(it) && it.change != nullptr && !is_new(it); },
       .message = worse_sentence,
       .remedy = explain_it},
      {.name = "new",
       .title = "A new kernel is slow to launch",
       .test = [](It it) { return is_too_slow(it) && is_new(it); },
       .message =
           [](It it) {
             return fmt::format("{}new, and {}", it.change->guessed ? "maybe " : "", launch_text(it.row->placement));
           },
       .remedy = explain_it},
      {.name = "mechanism",
       .title = "A kernel is slower to launch than its budget allows",
       .test = [](It it) { return is_too_slow(it) && it.change == nullptr; },
       .message =
           [](It it) {
             return fmt::format("{}, which is worse than {}", launch_text(it.row->placement),
                                word(*it.limits.mechanism));
           },
       .remedy = explain_it},
      {.name = "closure-size",
       .title = "A launch copies more than its limit",
       .test = [](It it) { return keeps_closure_size(it) == Kept::no; },
       .message =
           [](It it) {
             return fmt::format("closure of {} bytes, over {}", closure_text(it.row->placement),
                                grouped(it.limits.closure_size));
           },
       .remedy = explain_it},
      {.name = "functor-size",
       .title = "A kernel captures more than its limit",
       .test = [](It it) { return keeps_functor_size(it) == Kept::no; },
       .message =
           [](It it) {
             return fmt::format("functor of {} bytes, over {}", grouped(it.row->site->functor_size),
                                grouped(it.limits.functor_size));
           },
       .remedy = explain_it},
      {.name = "unknown-size",
       .title = "A kernel's size is not known",
       .test =
           [](It it) {
             return it.row->site == nullptr || keeps_closure_size(it) == Kept::unknown ||
                    keeps_functor_size(it) == Kept::unknown;
           },
       .message = [](It it) { return std::string(it.row->site != nullptr ? "size not known" : "not hooked"); },
       .remedy = "A limit that could not be checked counts as broken. Compile the kernel's file with $(kstat flags)."},
      {.name = "borderline",
       .title = "A kernel may be slower to launch on a GPU",
       .severity = Severity::note,
       .test = is_borderline,
       .message = [](It /*it*/) { return std::string("passes, but borderline"); },
       .remedy = "A GPU build gives exact sizes: check that, or give it with --target."},
  };
  return rules;
}

}  // namespace

std::string launch_text(const Placement& placement) {
  const std::string size = closure_text(placement);
  return (placement.mechanism == Mechanism::argument
              ? "launched as an argument"
              : fmt::format("launched through {} memory", word(placement.mechanism))) +
         (size.empty() ? "" : ", with " + size + " bytes to copy");
}

void add_size_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings) {
  for (const SizeRule& rule : size_rules()) {
    for (It it : demands) {
      if (!rule.test(it)) continue;
      const Finding finding{.rule = rule.name,
                            .severity = rule.severity,
                            .fails = rule.severity == Severity::error,
                            .message = rule.message(it),
                            .remedy = rule.remedy,
                            .row = it.row,
                            .title = rule.title};
      findings.push_back({finding, it});
    }
  }
}

}  // namespace kstat
