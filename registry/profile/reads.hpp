// Which bytes of its closure a kernel's device code reads, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "profile/words.hpp"

namespace kstat {

enum class Access : std::uint8_t {
  unknown,
  load,
  possible,       // The bytes are copied, or their address goes where it cannot be followed.
  index,          // A load at a run-time distance from them. Only the functor's members say how far that can be.
  followed,       // They are loaded, and their value is the address of another load or store, or leads to a call's.
  choice,         // A load at one of a few places, which all lie in the span.
  followed_index  // As `followed`, for a load at a run-time distance from them.
};

// Whether the code stores through its closure's address. `maybe` if unseen code gets that address. Only a kernel on
// the global mechanism shows every store that its source has: an argument is written in a copy, and a compiler may
// drop a store to constant memory.
enum class Writing : std::uint8_t { unknown, no, maybe, yes };

// What PTX shows besides its reads. `little` is a short kernel that neither calls nor traps.
enum class Remains : std::uint8_t { unknown, little, only_nan, more, some_nan };

// Whether the code was read, or why not.
enum class Reading : std::uint8_t {
  unknown,
  done,
  no_disassembler,
  disassembler_failed,
  not_understood,
  damaged,
  not_wanted
};

template <>
struct WordsOf<Access> {
  static constexpr std::array all{"", "load", "possible", "index", "followed", "choice", "followed-index"};
};
template <>
struct WordsOf<Writing> {
  static constexpr std::array all{"", "no", "maybe", "yes"};
};
template <>
struct WordsOf<Reading> {
  static constexpr std::array all{"",        "done",      "no-disassembler", "disassembler-failed", "not-understood",
                                  "damaged", "not-wanted"};
};

struct ReadSpan {
  static constexpr std::int64_t to_the_end = std::int64_t{1} << 32U;  // A size, and more than any offset.

  std::int64_t offset = 0;  // That of an index may lie outside the closure.
  std::int64_t size = 0;
  Access access = Access::unknown;

  std::int64_t end() const { return offset + size; }
  auto fields() const { return std::tie(access, offset, size); }
  bool operator<(const ReadSpan& other) const { return fields() < other.fields(); }
  bool operator==(const ReadSpan& other) const { return fields() == other.fields(); }
};

struct Reads {
  Reading reading = Reading::unknown;
  std::vector<ReadSpan> spans = {};
  std::optional<bool> copies_to_stack = std::nullopt;  // At least three quarters of the closure.
  Writing writes = Writing::unknown;
  Remains remains = Remains::unknown;  // It is not saved, since a scan turns it into a site's flags.

  bool are_known() const { return reading == Reading::done; }
  // Whether the code may read anything before `end`, such as the functor's.
  bool touch_before(std::uint64_t end) const;
  auto fields() const { return std::tie(spans, reading, copies_to_stack, writes); }
  bool operator<(const Reads& other) const { return fields() < other.fields(); }
};

// Sorts the spans, and joins those that touch. Spans of an index are not joined.
std::vector<ReadSpan> joined(std::vector<ReadSpan> spans);

// The reads of a dispatch that may launch either of two kernels.
Reads joined(Reads a, const Reads& b);

}  // namespace kstat
