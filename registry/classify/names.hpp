// Names for people. The data always keeps the whole names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "profile/profile.hpp"

namespace kstat {

// A template's arguments are shown whole up to this many characters.
inline constexpr std::size_t longest_kept_arguments = 28;

// Takes the user's functor out of the classes that Kokkos wraps a reduction's in.
std::string_view without_wrappers(std::string_view type);

// Drops what tells a reader least: parameter lists, long template arguments, anonymous namespaces and folders.
std::string short_type(std::string_view type);

// The label if the author wrote it. If Kokkos made it up, or there is none, the functor and its work tag.
std::string display_name(const Kernel& kernel, const Site* site);

}  // namespace kstat
