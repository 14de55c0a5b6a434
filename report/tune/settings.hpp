// What --set and --threshold ask for, as far as that is safe.
#pragma once

#include "tune/tuning.hpp"

namespace kstat {

struct Setting {
  std::string text;  // As it was typed.
  std::string pattern;
  Mechanism mechanism;
};

struct Refusal {
  const KernelRow* row;
  std::string reason;
};

struct Settled {
  Tuning tuning;
  std::vector<Wish> wishes;
  std::vector<Refusal> refusals;
};

// The first setting that matches a kernel counts. `side` is null with no input, where only `*` means anything. Throws
// an Error for a setting that matches no kernel, or only such as must be refused.
Settled settle(const std::vector<Setting>& settings, std::optional<std::uint64_t> threshold, const Side* side,
               const std::vector<Tunable>& kernels);

}  // namespace kstat
