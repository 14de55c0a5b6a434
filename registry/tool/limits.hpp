// What one thread keeps apart. Past a limit, launches are still counted, but together. See docs/library.md.
#pragma once

#include <cstddef>

namespace kstat::tool::limits {

inline constexpr std::size_t labels = 131'072;
inline constexpr std::size_t label_bytes = 64UL << 20U;  // All labels together; and again for all regions' names.
inline constexpr std::size_t tallies = 524'288;          // Combinations of label, site and region.
inline constexpr std::size_t regions = 65'536;           // Places in the tree, at any depth; and again for sections.
inline constexpr std::size_t open_launches = 256;

// The label of launches that are counted together.
inline constexpr const char* overflow_label = "[past kstat's limit]";

}  // namespace kstat::tool::limits
