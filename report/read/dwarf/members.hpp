// A functor's type as a Layout.
#pragma once

#include <set>

#include "profile/profile.hpp"
#include "read/dwarf/declared_names.hpp"
#include "read/dwarf/pointees.hpp"
#include "read/dwarf/source_tokens.hpp"
#include "read/dwarf/type_names.hpp"
#include "read/dwarf/types.hpp"

namespace kstat::dwarf {

class Members {
 public:
  Members(Types& types, TypeNames& names, Scopes& scopes, SourceFiles& sources)
      : types_(types), names_(names), scopes_(scopes), sources_(sources) {}

  // Every member lies inside the site's functor. Arrays stay closed, as do members whose class is Kokkos's or the
  // standard library's. Empty if the class is only declared. Throws Damage.
  std::optional<Layout> layout_of(const Die& functor, const Site& site);

  // A kernel's parameters, as a GPU gets them. Empty unless they have `size` bytes.
  std::optional<Layout> layout_of_parameters(const Die& function, std::uint64_t size);

 private:
  struct TypedMember {
    Member member;
    std::optional<Die> type;
    DeclaredNames taken_names = {};  // For a captured `*this`, those of the variables around the lambda.
  };

  std::vector<TypedMember> directly_in(const Die& type, const Member& outer);
  std::vector<Die> functors_given_to(const Die& outer, bool is_known_helper);
  std::optional<Die> as_written(const Die& functor, std::string_view demangled_type);
  TypedMember described(const Die& entry, std::uint64_t bits, const Member& outer);
  void name_captures(const Die& wrapper, std::vector<TypedMember>& members);
  void add_element(const Member& array, const std::optional<Die>& type, std::uint32_t depth);
  void begin_layout();
  void take_elements(Layout& layout);
  void append_one(TypedMember found, std::uint32_t depth, std::vector<Member>& members);
  void append(const Die& type, const Member& outer, std::uint32_t depth, std::vector<Member>& members);

  Types& types_;
  TypeNames& names_;
  Scopes& scopes_;
  SourceFiles& sources_;
  Pointees pointees_{types_, names_};
  // Of the functor that is being read. An element is empty if two types share its array's name.
  std::map<std::string, std::vector<Member>> elements_;
  std::set<std::pair<std::string, const void*>> seen_arrays_;
  std::uint32_t nesting_ = 0;
  bool wants_source_ = false;  // Its device code may have been dropped.
};

}  // namespace kstat::dwarf
