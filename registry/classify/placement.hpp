#pragma once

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
  std::optional<std::uint64_t> closure_size;
  std::optional<std::int64_t> headroom;

  // Surely on one of the two mechanisms that cost an extra copy.
  bool is_affected() const {
    return (mechanism == Mechanism::constant || mechanism == Mechanism::global) && evidence != Evidence::borderline;
  }
};

// `site` may be null. `run_version` is the Kokkos version of the run, for a site that does not state its own.
Placement place(const Kernel& kernel, const Site* site, std::optional<Version> run_version, RulesChoice choice);

// The GPU backend that an execution space belongs to, or `host`; `unknown` for an empty name.
Backend backend_of_space(std::string_view exec_space);

}  // namespace kstat
