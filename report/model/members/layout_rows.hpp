// A layout with the bytes that no member uses put in.
#pragma once

#include "model/rows/usage.hpp"

namespace kstat {

// It points into its layout.
struct LayoutRow {
  enum class Kind : std::uint8_t { member, base, hole, padding };  // Padding is a hole at the end of a class.

  Kind kind = Kind::member;
  std::uint32_t depth = 0;
  std::uint32_t level = 0;  // The depth without bases, whose members are their derived class's own.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  const Member* member = nullptr;  // Null for a hole or padding.
};

std::vector<LayoutRow> layout_rows(const Layout& layout, std::uint64_t functor_size);

// Unknown for a hole.
inline Use use_of(const LayoutRow& row, const std::optional<Usage>& usage) {
  return usage && row.member != nullptr ? usage->use(row.offset, row.size) : Use::unknown;
}

// The bytes of the functor that lie in no innermost member.
std::uint64_t unused_bytes(const Layout& layout, std::uint64_t functor_size);

}  // namespace kstat
