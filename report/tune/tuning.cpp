#include "tune/tuning.hpp"

#include "classify/lambdas.hpp"

#include <algorithm>
#include <kstat/detail/tuning_rule.hpp>
#include <set>

namespace kstat {
namespace {

using Wished = std::map<const Tunable*, Mechanism>;

Wished by_kernel(const std::vector<Wish>& wishes) {
  Wished wished;
  for (const Wish& wish : wishes) wished.emplace(wish.kernel, wish.mechanism);
  return wished;
}

template <class Entries>
auto first_that_fits(Entries& entries, const Tunable& kernel) {
  return std::find_if(entries.begin(), entries.end(),
                      [&](const Tuning::Entry& entry) { return entry.rule.key.fits(kernel.key); });
}

// Then a rule needs a size, since the name alone would fit every lambda in the same wrapper.
bool holds_lambda(const Tunable& kernel) {
  return kernel.key.is_lambda() || mentions_lambda(kernel.row->site->functor_type);
}

// A rule without a size still fits after the functor gains a member, so it gets a size only where it must. One that
// moves an argument must, since a new member may be mutable.
KernelKey widest_key(const Wish& wish, const Wished& wished, const std::vector<Tunable>& kernels) {
  KernelKey wide = wish.kernel->key.without_size();
  const auto objects = [&](const Tunable& other) {
    const auto its = wished.find(&other);
    return wide.fits(other.key) && (its == wished.end() || its->second != wish.mechanism);
  };
  const bool needs_size = wish.kernel->leaves_argument_for(wish.mechanism) || holds_lambda(*wish.kernel) ||
                          std::any_of(kernels.begin(), kernels.end(), objects);
  return needs_size ? wish.kernel->rule_key() : wide;
}

bool follows_hint(const Tunable& kernel) {
  const RuleSet* const rules = kernel.row->placement.rules;
  const Hint hint = kernel.row->site->hint;
  if (rules == nullptr) return hint == Hint::light || hint == Hint::heavy;
  return rules->obeys(hint);
}

}  // namespace

Mechanism Tuning::outcome(const Tunable& kernel) const {
  const auto allows = [&](Mechanism mechanism) { return kernel.obstacle(mechanism).empty(); };
  const detail::Options options{.own = static_cast<std::uint8_t>(kernel.own()),
                                .argument = allows(Mechanism::argument),
                                .constant = allows(Mechanism::constant),
                                .global = allows(Mechanism::global),
                                .follows_hint = follows_hint(kernel),
                                .is_risky_to_move = kernel.needs_own_rule()};
  detail::Request request{.only_safe_moves = only_safe_moves, .has_threshold = threshold.has_value()};
  if (const auto entry = first_that_fits(entries, kernel); entry != entries.end()) {
    request.has_rule = true;
    request.wanted = static_cast<std::uint8_t>(entry->rule.mechanism);
    request.names_functor = entry->rule.key.functor != "*";
  }
  const auto at_size = [&](std::uint64_t closure_size) {
    request.is_below_threshold = closure_size < threshold;
    return static_cast<Mechanism>(detail::choose(request, options));
  };
  const Placement& placement = kernel.row->placement;
  const Mechanism at_least = at_size(placement.closure_min.value_or(0));
  return at_least == at_size(placement.closure_max.value_or(UINT64_MAX)) ? at_least : Mechanism::unknown;
}

Tuning tuning_for(const std::vector<Wish>& wishes, const std::vector<Tunable>& kernels) {
  const Wished wished = by_kernel(wishes);
  Tuning tuning;
  std::map<std::size_t, std::set<const Site*>> sites;  // By entry.
  for (const Wish& wish : wishes) {
    auto entry = first_that_fits(tuning.entries, *wish.kernel);
    if (entry == tuning.entries.end()) {
      entry = tuning.entries.insert(entry, Tuning::Entry{{wish.mechanism, widest_key(wish, wished, kernels)}});
    }
    if (entry->rule.mechanism != wish.mechanism) continue;
    std::vector<std::string>& names = entry->names;
    const KernelRow& row = *wish.kernel->row;
    if (std::find(names.begin(), names.end(), row.name) == names.end()) names.push_back(row.name);
    const bool is_new = sites[static_cast<std::size_t>(entry - tuning.entries.begin())].insert(row.site).second;
    if (is_new && wish.mechanism != Mechanism::unknown)
      entry->kernels.push_back({name_hash_of(*row.site), wish.kernel->blocks});
  }
  for (Tuning::Entry& entry : tuning.entries) {
    const auto is_nameless = [](const TunedKernel& kernel) { return kernel.name_hash.empty(); };
    if (std::any_of(entry.kernels.begin(), entry.kernels.end(), is_nameless)) entry.kernels.clear();
  }
  return tuning;
}

Tuning::Entry for_every_kernel(Mechanism mechanism) { return {{mechanism, {}}, {"every kernel that can take it"}}; }

std::vector<Effect> effects_of(const Tuning& tuning, const std::vector<Wish>& wishes,
                               const std::vector<Tunable>& kernels) {
  const Wished wished = by_kernel(wishes);
  // The kernel that each rule was written for.
  std::map<const Tuning::Entry*, const Tunable*> causes;
  for (const Wish& wish : wishes) {
    const auto entry = first_that_fits(tuning.entries, *wish.kernel);
    if (entry != tuning.entries.end() && entry->rule.key.functor != "*") causes.emplace(&*entry, wish.kernel);
  }
  std::vector<Effect> effects;
  for (const Tunable& kernel : kernels) {
    Effect effect{&kernel, tuning.outcome(kernel)};
    const auto entry = first_that_fits(tuning.entries, kernel);
    const auto cause = entry != tuning.entries.end() ? causes.find(&*entry) : causes.end();
    const auto wish = wished.find(&kernel);
    const Tuning without_rules{wish != wished.end() ? std::nullopt : tuning.threshold, {}, tuning.only_safe_moves};
    const Mechanism expected =
        wish != wished.end() && wish->second != Mechanism::unknown ? wish->second : without_rules.outcome(kernel);
    if (cause != causes.end() && effect.mechanism != expected) effect.caught_with = cause->second;
    if (effect.mechanism != kernel.own() || effect.caught_with != nullptr) effects.push_back(effect);
  }
  return effects;
}

}  // namespace kstat
