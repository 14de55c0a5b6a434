// What changed between two builds.
#pragma once

#include "analysis/rows.hpp"

namespace kstat {

// `mechanism` is a change of that alone. A kernel that grew into another mechanism is `grown`.
enum class Change : std::uint8_t { grown, shrunk, mechanism, added, gone, same, unknown };

template <>
struct WordsOf<Change> {
  static constexpr std::array all{"grown", "shrunk", "mechanism", "new", "gone", "same", "unknown"};
};

// A member that came, went or changed its size. A functor's padding is one too, with no type.
struct MemberChange {
  std::string path;
  std::string type;
  std::optional<std::uint64_t> old_size;
  std::optional<std::uint64_t> new_size;
};

// It points into both lists of rows.
struct KernelChange {
  const KernelRow* before = nullptr;  // Null for a new kernel.
  const KernelRow* after = nullptr;   // Null for one that is gone.
  Change change = Change::same;       // `unknown` where a side has no static info.
  bool guessed = false;               // Only its place and size tell it from others that are spelled alike.
  std::vector<MemberChange> members;  // Empty unless both layouts are known.

  const KernelRow& row() const { return after != nullptr ? *after : *before; }
  bool is_listed() const { return change != Change::same && change != Change::unknown; }
  // Of the closure, or of the functor where the closure's did not change or is not known.
  std::optional<std::int64_t> growth() const;
  // Above zero for a step from argument towards global, and below zero for one back.
  int mechanism_steps() const;
};

// From 1 for argument to 3 for global. Zero for a kernel on the host, or with no known mechanism.
int step_of(Mechanism mechanism);

// One input. The rows point into the profile.
struct Side {
  std::string name;  // As the user gave it.
  const Profile& profile;
  std::vector<KernelRow> rows;
};

// Every kernel of both sides: those on a worse mechanism first, then those on a better one, then by `Change`.
std::vector<KernelChange> diff(const Side& before, const Side& after);

}  // namespace kstat
