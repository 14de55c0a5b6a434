// Changes to try on a kernel, each with the sizes and the mechanism that it would give. None of them claims a time.
#pragma once

#include "analysis/rows.hpp"
#include "store/layout.hpp"

namespace kstat {

enum class Remedy : std::uint8_t { capture, reorder, view, hint, host_container };

template <>
struct WordsOf<Remedy> {
  static constexpr std::array all{"capture", "reorder", "view", "hint", "host-container"};
};

// A member that a piece of advice is about.
struct Subject {
  std::string path;  // As `params.times`. Empty for the functor itself.
  std::string type;
  std::uint64_t size = 0;
  std::vector<std::string> order = {};  // For `reorder`: its own members, as they should be declared.
};

struct Advice {
  Remedy remedy = Remedy::capture;
  std::vector<Subject> subjects;
  // For `capture`. Which members a kernel uses is not known, so this is the most bytes of them that it can keep. The
  // other figures are for keeping just so many.
  std::optional<std::uint64_t> budget;
  Hint hint = Hint::unknown;           // For `hint`: the one to use, or `none`.
  std::optional<std::uint64_t> saved;  // Bytes of the functor. Empty for a hint or a warning.
  std::optional<Placement> result;     // Empty for a warning.
};

// Alternatives, each of which alone gives a better mechanism; then warnings. `layout` may be null.
std::vector<Advice> advise(const KernelRow& row, const Layout* layout);

// It points into the rows.
struct KernelAdvice {
  const KernelRow* row;
  std::vector<Advice> advice;
};

// The kernels that have advice, by launches and then by size, but those with only warnings last. A kernel that never
// ran has none. `layouts` are by site.
std::vector<KernelAdvice> ranked_advice(const std::vector<KernelRow>& rows, const std::map<Id, Layout>& layouts);

}  // namespace kstat
