#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "classify/rules.hpp"

namespace kstat {

enum class Evidence : std::uint8_t { none, exact, estimate, borderline };

template <>
struct WordsOf<Evidence> {
  static constexpr std::array all{"none", "exact", "estimate", "borderline"};
};

// How a kernel's closure reaches the GPU under one rule set.
struct Placement {
  const RuleSet* rules = nullptr;  // Null with no static info, or where a launch symbol gave no Kokkos version.
  Mechanism mechanism = Mechanism::unknown;
  Evidence evidence = Evidence::none;
  std::optional<std::uint64_t> closure_size = std::nullopt;  // The likeliest. It can be empty though `rules` is set.
  std::optional<std::int64_t> headroom = std::nullopt;       // From `closure_max`, so it holds for the whole range.
  // The closure's size lies between these. They are equal if it is exact. Where only the mechanism is known they are
  // the sizes that take it, and `closure_max` is empty if those have no limit.
  std::optional<std::uint64_t> closure_min = std::nullopt;
  std::optional<std::uint64_t> closure_max = std::nullopt;
  Mechanism at_worst = Mechanism::unknown;  // Differs from `mechanism` only if that is borderline.
  Mechanism untuned = Mechanism::unknown;   // Kokkos's own choice, where a tuning header made another.

  // Surely on one of the two mechanisms that cost an extra copy.
  bool is_affected() const {
    return (mechanism == Mechanism::constant || mechanism == Mechanism::global) && evidence != Evidence::borderline;
  }
};

// `site` and `layout` may be null. `run_version` is the Kokkos version of the run, for a site that does not state its
// own.
Placement place(const Kernel& kernel, const Site* site, const Layout* layout, std::optional<Version> run_version,
                RulesChoice choice);

// The GPU backend that an execution space belongs to, or `host`; `unknown` for an empty name.
Backend backend_of_space(std::string_view exec_space);

}  // namespace kstat
