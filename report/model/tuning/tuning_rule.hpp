// A rule of a tuning header, and what such a rule can see of a kernel. docs/tuning.md has the reasons.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "profile/profile.hpp"

namespace kstat {

// In a rule, `unknown`, zero and a name of "*" each fit any kernel.
struct KernelKey {
  Pattern pattern = Pattern::unknown;
  Policy policy = Policy::unknown;
  std::string functor = "*";  // Without scopes and template arguments, or "lambda".
  std::string work_tag = "*";
  Backend backend = Backend::unknown;  // That of the sizes.
  std::uint64_t functor_size = 0;
  std::uint64_t closure_size = 0;

  bool is_lambda() const;
  bool has_size() const { return functor_size != 0 || closure_size != 0; }
  KernelKey without_size() const { return {pattern, policy, functor, work_tag}; }
  bool fits(const KernelKey& kernel) const;

  auto fields() const { return std::tie(functor, work_tag, pattern, policy, backend, functor_size, closure_size); }
  bool operator<(const KernelKey& other) const { return fields() < other.fields(); }
};

// It has sizes only where they are a GPU build's own. Empty for a kernel that no rule can reach.
std::optional<KernelKey> key_of(const Site& site);

struct TuningRule {
  Mechanism mechanism = Mechanism::unknown;  // With `unknown` the choice stays Kokkos's.
  KernelKey key;
};

// The arguments of KSTAT_RULE, as a header has them and as its note repeats them.
std::string rule_text(const TuningRule& rule);
std::optional<TuningRule> parse_rule(std::string_view text);

}  // namespace kstat
