// What changed between two builds.
#pragma once

#include "model/rows/rows.hpp"

namespace kstat {

// `mechanism` is a change of that alone. A kernel that grew into another mechanism is `grown`. `mixed` is a better
// mechanism with worse resources, and `resources` a change of those or of its code alone.
enum class Change : std::uint8_t { mixed, grown, shrunk, mechanism, resources, renamed, added, gone, same, unknown };

template <>
struct WordsOf<Change> {
  static constexpr std::array all{"mixed",   "grown", "shrunk", "mechanism", "resources",
                                  "renamed", "new",   "gone",   "same",      "unknown"};
};

// A member that came, went or changed its size. A functor's padding is one too, with no type.
struct MemberChange {
  std::string path;
  std::string type;
  std::optional<std::uint64_t> old_size;
  std::optional<std::uint64_t> new_size;
};

// One kernel's device code in two builds, for one architecture.
struct CodeChange {
  const DeviceCode* before = nullptr;
  const DeviceCode* after = nullptr;

  bool has_lower_occupancy() const { return after->occupancy() && after->occupancy() < before->occupancy(); }
  bool has_larger_stack() const { return before->stack_bytes && after->stack_bytes > before->stack_bytes; }
  bool has_new_spills() const { return before->spills == false && after->spills == true; }
  // More registers cost nothing until they lower the occupancy.
  bool is_worse() const { return has_lower_occupancy() || has_larger_stack() || has_new_spills(); }
  // More compare-and-swap loops or 64-bit divisions, or FP64 where there was none or where it looks unintended.
  bool has_new_slow_code() const;
  // In a figure that both sides know.
  bool differs() const;
};

// It points into both lists of rows.
struct KernelChange {
  const KernelRow* before = nullptr;      // Null for a new kernel.
  const KernelRow* after = nullptr;       // Null for one that is gone.
  Change change = Change::same;           // `unknown` where a side has no static info, or could not have seen it.
  bool guessed = false;                   // The match is doubtful.
  std::vector<MemberChange> members;      // Empty unless both layouts are known.
  std::vector<CodeChange> codes = {};     // For each architecture that both have, the newest first.
  const KernelRow* split_from = nullptr;  // These two are of a new kernel; see Origins.
  const KernelRow* rival_of = nullptr;
  bool is_renamed = false;  // As of a Match.

  const KernelRow& row() const { return after != nullptr ? *after : *before; }
  bool is_listed() const { return change != Change::unknown && (change != Change::same || guessed); }
  // Whether it surely is a kernel that had a GPU launch mechanism before.
  bool has_sure_baseline() const;
  // Of the closure, or of the functor where the closure's did not change or is not known.
  std::optional<std::int64_t> growth() const;
  // Above zero for a step from argument towards global, and below zero for one back.
  int mechanism_steps() const;

  bool compares_resources() const { return !codes.empty(); }
  // On any architecture.
  bool has_worse_resources() const;
  bool has_new_slow_code() const;
};

// The two as a doubtful match, without their members.
KernelChange guessed_change(const KernelRow& before, const KernelRow& after);

// Every kernel of both sides: those on a worse mechanism first, then those on a better one, then by `Change`.
std::vector<KernelChange> diff(const Side& before, const Side& after);

// Leaves the two rows of each pair one architecture to show, and the same one: the newest that got worse, or else that
// changed. If they have none in common, neither shows any.
void show_one_architecture(Side& before, Side& after, const std::vector<KernelChange>& changes);

}  // namespace kstat
