// A functor's bytes as one row of pieces that do not overlap, to be drawn as a bar.
#pragma once

#include "profile/layout.hpp"
#include "profile/words.hpp"

namespace kstat {

enum class SegmentKind : std::uint8_t { member, view, array, padding };

template <>
struct WordsOf<SegmentKind> {
  static constexpr std::array all{"member", "view", "array", "padding"};
};

namespace html {

struct Segment {
  SegmentKind kind;
  std::string name;  // As `params.times`. Empty for padding, and where it is not known.
  std::string type;
  std::uint64_t offset;
  std::uint64_t size;
};

// They cover the functor exactly. A base, and a struct that is half of the functor or more, shows its own members.
// Bytes that members share go to the first of them.
std::vector<Segment> segments(const Layout& layout, std::uint64_t functor_size);

}  // namespace html
}  // namespace kstat
