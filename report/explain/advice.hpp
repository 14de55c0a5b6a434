// Changes to try on a kernel, each with the sizes and the mechanism that it would give. None of them claims a time.
#pragma once

#include "explain/slimming.hpp"

namespace kstat {

enum class Remedy : std::uint8_t { capture, reorder, view, hint, host_container };

template <>
struct WordsOf<Remedy> {
  static constexpr std::array all{"capture", "reorder", "view", "hint", "host-container"};
};

// A member that a piece of advice is about.
struct AdvisedMember {
  std::string path;  // As `params.times`. Empty for the functor itself.
  std::string type;
  std::uint64_t size = 0;
  std::vector<std::string> order =
      {};  // For `reorder`: its own members, as they should be declared. None if one has no name.
};

struct Advice {
  Remedy remedy = Remedy::capture;
  std::vector<AdvisedMember> subjects;
  // For `capture`, where it is not known which members the kernel reads: the most bytes of them that it can keep. The
  // other figures are for keeping just so many.
  std::optional<std::uint64_t> budget;
  Rewrite rewrite;                     // Where that is known.
  Hint hint = Hint::unknown;           // For `hint`: the one to use, or `none`.
  std::optional<std::uint64_t> saved;  // Bytes of the functor. Empty for a hint or a warning.
  std::optional<Placement> result;     // Empty for a warning.
};

// Alternatives, each of which alone gives a better mechanism even at the top of an estimate's range; then warnings.
std::vector<Advice> advise(const KernelRow& row);

// The first later release from which on the kernel has a better mechanism, as its rules. Null if there is none.
const RuleSet* helpful_release(const KernelRow& row);

// It points into the rows.
struct KernelAdvice {
  const KernelRow* row;
  std::vector<Advice> advice;
};

// The kernels that have advice, by launches and then by size, but those with only warnings last. A kernel that never
// ran has none.
std::vector<KernelAdvice> ranked_advice(const std::vector<KernelRow>& rows);

}  // namespace kstat
