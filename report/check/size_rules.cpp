#include <fmt/format.h>

#include "check/rules.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

using render::grouped;

using It = const Demand&;

struct SizeRule {
  std::string_view name;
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

constexpr std::string_view explain_it = "kstat explain shows a kernel's bytes, and what to try.";

const std::vector<SizeRule>& size_rules() {
  static const std::vector<SizeRule> rules{
      {.name = "worse",
       .test = [](It it) { return is_too_slow(it) && it.change != nullptr && !is_new(it); },
       .message = [](It it) { return fmt::format("was {}", word(*it.limits.mechanism)); },
       .remedy = explain_it},
      {.name = "new",
       .test = [](It it) { return is_too_slow(it) && is_new(it); },
       .message =
           [](It it) {
             return fmt::format("{}new, and launches through {} memory", it.change->guessed ? "maybe " : "",
                                word(it.row->placement.mechanism));
           },
       .remedy = "--allow-new lets a kernel that is not in the baseline take any mechanism."},
      {.name = "mechanism",
       .test = [](It it) { return is_too_slow(it) && it.change == nullptr; },
       .message = [](It it) { return fmt::format("worse than {}", word(*it.limits.mechanism)); },
       .remedy = explain_it},
      {.name = "closure-size",
       .test = [](It it) { return keeps_closure_size(it) == Kept::no; },
       .message = [](It it) { return "closure over " + grouped(it.limits.closure_size); },
       .remedy = explain_it},
      {.name = "functor-size",
       .test = [](It it) { return keeps_functor_size(it) == Kept::no; },
       .message = [](It it) { return "functor over " + grouped(it.limits.functor_size); },
       .remedy = explain_it},
      {.name = "unknown-size",
       .test =
           [](It it) {
             return it.row->site == nullptr || keeps_closure_size(it) == Kept::unknown ||
                    keeps_functor_size(it) == Kept::unknown;
           },
       .message = [](It it) { return std::string(it.row->site != nullptr ? "size not known" : "not hooked"); },
       .remedy = "A limit that could not be checked counts as broken."},
      {.name = "borderline",
       .severity = Severity::note,
       .test = is_borderline,
       .message = [](It /*it*/) { return std::string("passes, but borderline"); },
       .remedy = "A GPU build gives exact sizes: check that, or give it with --target."},
  };
  return rules;
}

}  // namespace

void add_size_findings(const std::vector<Demand>& demands, std::vector<CheckFinding>& findings) {
  for (const SizeRule& rule : size_rules()) {
    for (It it : demands) {
      if (!rule.test(it)) continue;
      const Finding finding{.rule = rule.name,
                            .severity = rule.severity,
                            .fails = rule.severity == Severity::error,
                            .message = rule.message(it),
                            .remedy = rule.remedy,
                            .row = it.row};
      findings.push_back({finding, it});
    }
  }
}

}  // namespace kstat
