#pragma once

#include <cstddef>
#include <string_view>

namespace kstat {

inline constexpr std::size_t npos = std::string_view::npos;

}  // namespace kstat
