// A functor as a tree of parts that can be changed, and then laid out again as the compiler would.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

// From the most open to the least.
enum class Visibility : std::uint8_t { everywhere, derived_classes, own_class, none };

struct Part {
  std::string path;  // As `params.times`, or `the member at offset 96`. Empty for the functor itself.
  std::string name;  // The last step of the path.
  std::string type;
  bool is_base = false;
  bool is_bit_field = false;
  bool is_hidden = false;                          // As of a Member.
  Visibility visibility = Visibility::everywhere;  // As it is declared; `own_class` if that is not known.
  std::uint64_t offset = 0;  // As it was built, like its size. In an element, from the start of that.
  std::uint64_t size = 0;
  std::uint64_t align = 1;  // With parts inside: only what `alignas` adds to theirs.
  // The bytes before it, and at its end, that alignment does not explain: a vtable pointer, or less than none where
  // bit-fields or the members of a union overlap.
  std::int64_t extra_before = 0;
  std::int64_t extra_at_end = 0;
  std::vector<Part> parts;    // None inside an array, or a type of Kokkos or the standard library.
  std::vector<Part> element;  // One, for an array of a class that is known.

  bool is_array() const;
  bool is_lambda() const;
  bool is_unnamed() const;
  bool is_host_container() const;
  // Whether it is safe to copy byte by byte. A class that cannot be looked into may hold a View, unless it is too small
  // for one or `is_trivial` says that the whole functor is trivially copyable.
  bool is_plain(bool is_trivial) const;

  // Makes it a part with nothing inside. With no type, it may hold anything.
  void replace(std::uint64_t new_size, std::uint64_t new_align, std::string_view new_type = {});
};

// Empty unless the members lie inside a functor of this size.
std::optional<Part> functor_parts(const Layout& layout, std::uint64_t size, std::uint64_t align);

// The same for a row.
std::optional<Part> parts_of(const KernelRow& row);

struct Extent {
  std::uint64_t size;
  std::uint64_t align;
};

// The size and alignment that it would have now, after any changes to its parts.
Extent extent(const Part& part);
Layout layout_of(const Part& functor);

}  // namespace kstat
