// What a database may hold. Past a limit it is neither read nor written. See docs/data.md.
#pragma once

#include <algorithm>
#include <cstdint>

namespace kstat {

inline constexpr std::uint64_t most_kernels = 2'000'000;  // And as many sites.
inline constexpr std::uint64_t most_file_bytes = 8ULL << 30U;
inline constexpr const char* too_many_kernels = "more than 2,000,000 kernels, which is kstat's limit";
inline constexpr const char* too_many_bytes = "larger than 8 GiB, which is kstat's limit";

// No compiler makes an object this large, and sums of smaller sizes cannot overflow.
inline constexpr std::uint64_t impossible_size = 1ULL << 48U;

// It stops at the largest number that the formats hold, which only a damaged file reaches.
constexpr std::uint64_t capped_sum(std::uint64_t sum, std::uint64_t more) {
  constexpr std::uint64_t largest = INT64_MAX;
  return std::min(sum + std::min(more, largest), largest);
}

}  // namespace kstat
