// A functor as a tree of parts that can be changed, and then laid out again as the compiler would.
#pragma once

#include "store/layout.hpp"

namespace kstat {

struct Part {
  std::string path;  // As `params.times`, or `the member at offset 96`. Empty for the functor itself.
  std::string name;  // The last step of the path.
  std::string type;
  bool is_base = false;
  std::uint64_t size = 0;   // As it was built.
  std::uint64_t align = 1;  // With parts inside: only what `alignas` adds to theirs.
  // The bytes before it, and at its end, that alignment does not explain: a vtable pointer, or less than none where
  // bit-fields or the members of a union overlap.
  std::int64_t extra_before = 0;
  std::int64_t extra_at_end = 0;
  std::vector<Part> parts;  // None inside an array, or a type of Kokkos or the standard library.

  bool is_array() const;
  bool is_lambda() const;
  bool is_host_container() const;
  // Whether a copy of its bytes will not do, as far as the names of its types tell.
  bool holds_handle() const;

  // Makes it a part with nothing inside.
  void replace(std::uint64_t new_size, std::uint64_t new_align);
};

// Empty unless the members lie inside a functor of this size.
std::optional<Part> functor_parts(const Layout& layout, std::uint64_t size, std::uint64_t align);

struct Extent {
  std::uint64_t size;
  std::uint64_t align;
};

// With the changes made since.
Extent extent(const Part& part);

}  // namespace kstat
