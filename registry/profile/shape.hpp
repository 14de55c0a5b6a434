// The tile or the team that a launch asked for.
#pragma once

#include <kstat/detail/asked_shape.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kstat {

using Shape = detail::AskedShape;

// Sizes stop here, far past any GPU's limit, so that no product or sum of a few of them wraps around.
inline constexpr std::uint64_t largest_size = std::uint64_t{1} << 53U;

// A size that is left to Kokkos counts as one.
inline std::uint64_t times(std::uint64_t a, std::uint64_t b) noexcept {
  std::uint64_t product = 0;
  const bool wraps = __builtin_mul_overflow(a != 0 ? a : 1, b != 0 ? b : 1, &product);
  return wraps ? largest_size : std::min(product, largest_size);
}

inline std::uint64_t tile_threads(const Shape& shape) noexcept {
  std::uint64_t threads = 1;
  for (const std::uint64_t size : shape.tile) threads = times(threads, size);
  return threads;
}

inline std::uint64_t scratch_bytes(const Shape& shape, std::size_t level, std::uint64_t team_size) noexcept {
  const std::uint64_t each = shape.thread_scratch[level];
  return std::min(shape.team_scratch[level], largest_size) + (each != 0 ? times(each, team_size) : 0);
}

// A kernel's launches may differ, and each limit is on another size. So the largest by each of these is kept.
using Measures = std::array<std::uint64_t, 3>;
inline Measures measures_of(const Shape& shape) noexcept {
  if (shape.tile[0] == 0 && shape.is_default_tile == 0) {
    return {times(shape.team_size, shape.vector_length), scratch_bytes(shape, 0, shape.team_size),
            scratch_bytes(shape, 1, shape.team_size)};
  }
  // NVIDIA's blocks are at most 64 deep, and a tile's depth is at one of its ends.
  const std::uint64_t ends = std::max(shape.tile[0], *std::max_element(shape.tile + 2, std::end(shape.tile)));
  return shape.is_default_tile != 0 ? Measures{0, tile_threads(shape), 0} : Measures{tile_threads(shape), 0, ends};
}

// Leaves in `largest` only the shapes that lead by some measure.
void keep_largest(std::vector<Shape>& largest, const Shape& shape);

}  // namespace kstat
