// Arrays, by their types' names.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "classify/type_text.hpp"

namespace kstat {

// Of `double[3][4]`, `std::array<T, 3>` or `Kokkos::Array<T, 3>`, the outermost first. None for any other type.
std::vector<std::uint64_t> extents_of(std::string_view type);

// What lies in those.
std::string_view element_type_of(std::string_view type);

bool is_view_type(std::string_view type);

}  // namespace kstat
