// Whose a kernel is: the functor that its author wrote, behind whatever wraps it.
#pragma once

#include <string>
#include <string_view>

#include "classify/type_name.hpp"
#include "profile/profile.hpp"

namespace kstat {

enum class Author : std::uint8_t { application, kokkos };

template <>
struct WordsOf<Author> {
  static constexpr std::array all{"application", "kokkos"};
};

// It points into the type that it was found in.
struct Authored {
  const TypeName* functor;
  std::string_view helper;  // The outermost loop helper or wrapper around it. Empty if there is none.
};

Authored authored_functor(const TypeName& type);

// A kernel of Kokkos's that runs the application's functor, as Crs's does, is the application's.
Author author_of(const TypeName& functor);
Author author_of(const Kernel& kernel, const Site* site);

// Whether a file of this name, without its folder, is one of Kokkos's own.
bool is_kokkos_source(std::string_view name);

// The fullest spellings that the site has.
std::string_view fullest_functor_type(const Site& site);
std::string_view fullest_work_tag(const Site& site);

}  // namespace kstat
