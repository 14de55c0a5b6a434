// What a kernel's row says of the functor that its author wrote.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "model/rows/rows.hpp"

namespace kstat {

struct WrittenTypes {
  std::string functor;
  std::string tag;
};

// As the compiler spelled them. Where the hook gave none, a label that Kokkos made up still names them.
WrittenTypes written_types(const KernelRow& row);

// As the linker spelled them, or else `written`, which is that row's.
WrittenTypes fullest_types(const KernelRow& row, const WrittenTypes& written);

// One helper holds a functor as const, and another does not.
inline TypeName without_qualifiers(TypeName functor) {
  functor.qualifiers.clear();
  return functor;
}

// The named members of `authored`, which is that of the row's functor. Empty if they are not known.
std::vector<const Member*> authored_members(const KernelRow& row, Authored authored);

// It rises through a function's source.
using SourceOrder = std::tuple<std::vector<std::uint64_t>, std::uint64_t, std::uint64_t>;
SourceOrder source_order(const KernelRow& row, const TypeName& fullest, const TypeName& written_functor);

}  // namespace kstat
