// A functor's type as a Layout.
#pragma once

#include "dwarf/type_names.hpp"
#include "dwarf/types.hpp"
#include "store/layout.hpp"

namespace kstat::dwarf {

class Members {
 public:
  Members(Types& types, TypeNames& names) : types_(types), names_(names) {}

  // Every member lies inside `size`. Arrays stay closed, as do members whose class is Kokkos's or the standard
  // library's. Empty if the class is only declared. Throws Damage.
  std::optional<Layout> layout_of(const Die& functor, std::uint64_t size);

 private:
  struct Found {
    Member member;
    std::optional<Die> type;
  };

  std::vector<Found> directly_in(const Die& type, const Member& outer);
  std::optional<Die> as_written(const Die& functor);
  Found described(const Die& entry, std::uint64_t bits, const Member& outer);
  void name_captures(const Die& wrapper, std::vector<Found>& members);
  void append(const Die& type, const Member& outer, std::uint32_t depth, std::vector<Member>& members);

  Types& types_;
  TypeNames& names_;
};

}  // namespace kstat::dwarf
