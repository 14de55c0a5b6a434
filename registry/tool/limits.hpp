// How many distinct things one thread counts. Past a limit, launches are still counted, but together. See
// docs/library.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kstat::tool::limits {

inline constexpr std::size_t labels = 131'072;
inline constexpr std::size_t label_bytes = 64UL << 20U;  // All labels together; and again for all regions' names.
inline constexpr std::size_t counters = 524'288;         // Combinations of label, site and region.
inline constexpr std::size_t regions = 65'536;           // Places in the tree, at any depth; and again for sections.
inline constexpr std::size_t open_launches = 256;
inline constexpr std::size_t instances = 256;
inline constexpr std::size_t operations = 65'536;  // Fences, copies and allocations, by name and region.
inline constexpr std::size_t operation_bytes = 16UL << 20U;
// For the counts of a region's single entries: how deep it may lie, and pairs of a counter and a region around it.
inline constexpr std::size_t followed_depth = 16;
inline constexpr std::size_t followed_counters = 262'144;
// The same pairs for other threads' counters, at each depth: of the first thread, and of all the rest together. And how
// many counters the rest may watch.
inline constexpr std::int64_t first_threads_pairs = 65'536;
inline constexpr std::int64_t later_threads_pairs = 16'384;
inline constexpr std::int64_t watched_counters = 524'288;
// How often a count may differ from the entry before while the entries are still listed: one count, and all.
inline constexpr std::size_t changes_of_count = 256;
inline constexpr std::size_t changes = 524'288;

// These are for the whole process, and only for the timeline and the bridges.
inline constexpr std::size_t events = 1'048'576;
inline constexpr std::size_t subjects = 131'072;
inline constexpr std::size_t open_ranges = 1024;  // On each thread.
inline constexpr std::size_t name_bytes = 1000;
inline constexpr std::array bridges{"itt", "tracy", "nvtx", "roctx"};

// The label of launches that are counted together.
inline constexpr const char* overflow_label = "[past kstat's limit]";

}  // namespace kstat::tool::limits
