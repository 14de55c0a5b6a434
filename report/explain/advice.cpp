#include "explain/advice.hpp"

#include <kstat/record.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>

#include "classify/captures.hpp"
#include "explain/what_if.hpp"

namespace kstat {
namespace {

constexpr std::uint64_t word_bytes = 8;
// Less than this is not worth an allocation, and a load on each use.
constexpr std::uint64_t least_for_a_view = 64;

// What a kind of advice works from. Each gets a copy of the functor, to change as it likes.
struct Case {
  const KernelRow& row;
  std::optional<WhatIf> what_if;
  std::optional<Part> functor;
  std::optional<Usage> usage;
};

AdvisedMember subject_of(const Part& part) { return {part.path, part.type, part.size}; }

void sort_largest_first(std::vector<Part*>& parts) {
  std::stable_sort(parts.begin(), parts.end(), [](const Part* a, const Part* b) { return a->size > b->size; });
}

using Trial = Placement (WhatIf::*)(const Part&) const;

void set_outcome(Advice& advice, const Case& kernel, Trial with) {
  const Extent now = extent(kernel.functor.value());
  advice.saved = kernel.functor->size - std::min(now.size, kernel.functor->size);
  advice.result = (kernel.what_if.value().*with)(*kernel.functor);
}

// Replaces the fewest parts that do as well as all of them. `find` lists a functor's parts, the largest first.
template <class Find, class Replace>
std::optional<Advice> replace_fewest(const Case& kernel, const Find& find, const Replace& replace, Trial with) {
  const auto replacing = [&](std::size_t count) {
    Case trial = kernel;
    std::vector<Part*> parts = find(trial.functor.value());
    parts.resize(std::min(count, parts.size()));
    Advice advice;
    for (Part* part : parts) {
      advice.subjects.push_back(subject_of(*part));
      replace(*part);
    }
    if (!parts.empty()) set_outcome(advice, trial, with);
    return advice;
  };
  Advice best = replacing(SIZE_MAX);
  if (best.subjects.empty()) return std::nullopt;
  for (std::size_t too_few = 0; best.subjects.size() - too_few > 1;) {
    Advice fewer = replacing((too_few + best.subjects.size()) / 2);
    if (is_better(best.result.value(), fewer.result.value())) {
      too_few = fewer.subjects.size();
    } else {
      best = std::move(fewer);
    }
  }
  return best;
}

// A lambda uses all that it captures, so one that a helper such as `par_for` has wrapped is looked into.
void find_objects(Part& outer, std::vector<Part*>& found) {
  for (Part& part : outer.parts) {
    if (part.is_lambda()) {
      find_objects(part, found);
    } else if (!part.is_base && part.parts.size() > 1 && part.size > word_bytes) {
      found.push_back(&part);
    }
  }
}

std::vector<Part*> whole_objects(Part& functor) {
  std::vector<Part*> objects;
  find_objects(functor, objects);
  sort_largest_first(objects);
  return objects;
}

Advice keep_what_is_read(const Case& kernel, bool splits_arrays) {
  Slimming slimming = slimmed(kernel.row, kernel.functor.value(), kernel.usage.value(), splits_arrays);
  Advice advice;
  for (const Part* part : slimming.replaced) advice.subjects.push_back(subject_of(*part));
  advice.rewrite = std::move(slimming.rewrite);
  if (!advice.subjects.empty() && advice.subjects[0].type.empty())
    advice.subjects[0].type = kernel.row.site->functor_type;
  advice.saved = kernel.functor->size - std::min(extent(slimming.likely).size, kernel.functor->size);
  Placement& result = advice.result.emplace(kernel.what_if.value().with_functor(slimming.likely));
  const Placement worst = kernel.what_if->with_functor(slimming.largest);
  result.closure_max = std::max(result.closure_max, worst.closure_max);
  result.at_worst = std::max(result.at_worst, worst.at_worst);
  return advice;
}

std::optional<Advice> capture_members(Case kernel) {
  // A member that the kernel writes cannot become a constant capture, and the marks do not say which it is.
  if (kernel.usage && kernel.row.resources().reads.writes != Writing::yes) {
    // Taking an array apart is more work, so it has to gain more.
    Advice whole = keep_what_is_read(kernel, false);
    Advice split = keep_what_is_read(kernel, true);
    return is_better(split.result.value(), whole.result.value()) ? split : whole;
  }
  const auto keep_a_word = [](Part& part) { part.replace(word_bytes, word_bytes); };
  std::optional<Advice> advice = replace_fewest(kernel, whole_objects, keep_a_word, &WhatIf::with_functor);
  if (!advice) return std::nullopt;

  std::vector<Part*> objects = whole_objects(kernel.functor.value());
  objects.resize(advice->subjects.size());
  std::uint64_t all = 0;
  for (Part* object : objects) {
    all += object->size;
    object->replace(0, 1);
  }
  const Placement goal = advice->result.value();
  const auto reaches_goal = [&](std::uint64_t words) {
    objects.front()->replace(words * word_bytes, word_bytes);
    advice->budget = words * word_bytes;
    set_outcome(*advice, kernel, &WhatIf::with_functor);
    return !is_better(goal, advice->result.value());
  };
  std::uint64_t fits = 1;
  for (std::uint64_t too_many = all / word_bytes + 1; too_many - fits > 1;) {
    const std::uint64_t middle = fits + (too_many - fits) / 2;
    (reaches_goal(middle) ? fits : too_many) = middle;
  }
  reaches_goal(fits);
  return advice;
}

// The source cannot move a base, a vtable pointer or nvcc's pointer.
bool is_fixed(const Part& part) { return part.is_base || part.name == "_vptr" || part.name == nvcc_pointer_name; }

// A type whose layout alignment alone does not explain is left as it is. `types` are those that have their advice.
void reorder(Part& outer, std::string_view type, std::set<std::string>& types, std::vector<AdvisedMember>& subjects) {
  for (Part& part : outer.parts) reorder(part, part.type, types, subjects);
  const auto is_regular = [](const Part& part) { return part.extra_before == 0; };
  if (outer.parts.size() < 2 || !std::all_of(outer.parts.begin(), outer.parts.end(), is_regular)) return;
  const auto first = std::find_if_not(outer.parts.begin(), outer.parts.end(), is_fixed) - outer.parts.begin();
  const auto last = std::find_if(outer.parts.begin() + first, outer.parts.end(), is_fixed) - outer.parts.begin();
  const auto is_named = [&](const Part& part) { return !part.is_unnamed() && part.name[0] != '['; };
  const bool has_names = !is_device_only_wrapper_type(type) &&
                         std::all_of(outer.parts.begin() + first, outer.parts.begin() + last, is_named);
  Part sorted = outer;
  std::stable_sort(sorted.parts.begin() + first, sorted.parts.begin() + last,
                   [](const Part& a, const Part& b) { return extent(a).align > extent(b).align; });
  if (has_names) {
    // After a base that ends early, the small members fill the gap.
    Part rising = sorted;
    std::reverse(rising.parts.begin() + first, rising.parts.begin() + last);
    if (extent(rising).size < extent(sorted).size) sorted = std::move(rising);
  }
  if (extent(sorted).size >= extent(outer).size) return;
  outer = std::move(sorted);
  if (!types.insert(outer.type).second) return;
  AdvisedMember& subject = subjects.emplace_back(subject_of(outer));
  for (auto i = first; has_names && i < last; ++i)
    subject.order.push_back(outer.parts[static_cast<std::size_t>(i)].name);
}

std::optional<Advice> reorder_members(Case kernel) {
  Advice advice;
  std::set<std::string> types;
  reorder(kernel.functor.value(), kernel.row.site->functor_type, types, advice.subjects);
  set_outcome(advice, kernel, &WhatIf::with_functor);
  return advice.subjects.empty() ? std::nullopt : std::optional(advice);
}

// The outermost arrays and blocks of plain data.
void find_plain_data(Part& outer, bool all_plain, std::vector<Part*>& found) {
  for (Part& part : outer.parts) {
    if (part.size < least_for_a_view) continue;
    const bool is_object = part.is_base || part.is_lambda() || part.name == "this" || part.name == "*this";
    if (!is_object && part.is_plain(all_plain)) {
      found.push_back(&part);
    } else {
      find_plain_data(part, all_plain, found);
    }
  }
}

std::optional<Advice> move_into_view(Case kernel) {
  const auto plain_data = [&](Part& functor) {
    std::vector<Part*> parts;
    find_plain_data(functor, kernel.row.site->has_trait(KSTAT_TRAIT_TRIVIALLY_COPYABLE) == true, parts);
    sort_largest_first(parts);
    return parts;
  };
  const auto make_view = [&](Part& part) { kernel.what_if.value().make_view(part); };
  return replace_fewest(kernel, plain_data, make_view, &WhatIf::with_view_in);
}

std::optional<Advice> change_hint(Case kernel) {
  const Hint now = kernel.row.site->hint;
  if (now == Hint::unknown || now == Hint::force_global) return std::nullopt;
  Advice best;
  for (const Hint hint : {Hint::none, Hint::light}) {
    const Placement result = kernel.what_if.value().with_hint(hint);
    if (best.result && !is_better(result, *best.result)) continue;
    best.hint = hint;
    best.result = result;
  }
  return best;
}

void find_host_containers(const Part& outer, std::vector<AdvisedMember>& found) {
  for (const Part& part : outer.parts) {
    if (part.is_host_container()) {
      found.push_back(subject_of(part));
    } else {
      find_host_containers(part, found);
    }
  }
}

std::optional<Advice> warn_of_host_containers(Case kernel) {
  Advice advice;
  find_host_containers(kernel.functor.value(), advice.subjects);
  return advice.subjects.empty() ? std::nullopt : std::optional(advice);
}

struct AdviceKind {
  Remedy remedy;
  bool needs_layout;
  bool is_warning;
  std::optional<Advice> (*find)(Case);
};

constexpr std::array kinds{
    AdviceKind{Remedy::capture, true, false, capture_members},
    AdviceKind{Remedy::reorder, true, false, reorder_members},
    AdviceKind{Remedy::view, true, false, move_into_view},
    AdviceKind{Remedy::hint, false, false, change_hint},
    AdviceKind{Remedy::host_container, true, true, warn_of_host_containers},
};

}  // namespace

std::vector<Advice> advise(const KernelRow& row) {
  if (row.site == nullptr || row.placement.mechanism == Mechanism::host) return {};
  const Case kernel{row, WhatIf::of(row), parts_of(row), Usage::of(row)};
  const Placement now = kernel.what_if ? kernel.what_if->as_it_is() : Placement{};
  const bool can_improve = now.is_affected() || now.evidence == Evidence::borderline;
  std::vector<Advice> all;
  for (const AdviceKind& kind : kinds) {
    if ((kind.needs_layout && !kernel.functor) || (!kind.is_warning && !can_improve)) continue;
    std::optional<Advice> advice = kind.find(kernel);
    if (!advice || (advice->result && !is_better(*advice->result, now))) continue;
    advice->remedy = kind.remedy;
    all.push_back(std::move(*advice));
  }
  return all;
}

const RuleSet* helpful_release(const KernelRow& row) {
  const RuleSet* const own = row.placement.rules;
  // Kokkos 5 passes large arguments only from Volta on.
  const bool is_old_gpu = row.resources().arch.size() == 5 && row.resources().arch < "sm_70";
  if (row.placement.untuned != Mechanism::unknown) return nullptr;
  if (!row.placement.is_affected() || own == nullptr || own->original != nullptr || is_old_gpu) return nullptr;
  const RuleSet* first = nullptr;
  for (const RuleSet& rules : rule_sets()) {
    if (rules.backend != own->backend || rules.since <= own->since) continue;
    if (&rules != &rules_for(rules.backend, rules.since, row.site->has_flag(KSTAT_FLAG_GENERIC))) continue;
    if (!is_better(place(*row.kernel, row.site, row.layout, std::nullopt, {rules.backend, &rules}), row.placement))
      break;
    first = &rules;
  }
  return first;
}

std::vector<KernelAdvice> ranked_advice(const std::vector<KernelRow>& rows) {
  std::vector<KernelAdvice> ranked;
  for (const KernelRow& row : rows) {
    if (row.never_ran()) continue;
    std::vector<Advice> advice = advise(row);
    if (!advice.empty()) ranked.push_back({&row, std::move(advice)});
  }
  const auto weight = [](const KernelAdvice& entry) {
    return std::tuple(entry.advice.front().result.has_value(), entry.row->totals.launches,
                      entry.row->placement.closure_size);
  };
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const KernelAdvice& a, const KernelAdvice& b) { return weight(a) > weight(b); });
  return ranked;
}

}  // namespace kstat
