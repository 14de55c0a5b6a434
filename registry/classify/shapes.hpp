// What Kokkos and a GPU make of a launch's shape: its block, its shared memory, and whether they refuse it.
// docs/lint.md lists the limits.
#pragma once

#include "classify/gpus.hpp"
#include "profile/profile.hpp"

namespace kstat {

// A kernel with a tile or a team, on one GPU.
struct KernelOnGpu {
  const Site& site;
  std::optional<Version> kokkos;
  const Gpu& gpu;
  const DeviceCode* code = nullptr;  // Null if it was not compiled for that GPU.
};

inline bool has_shape(const Site& site) { return site.policy == Policy::mdrange || site.policy == Policy::team; }

// Of a tile, with the GPU's default where the application left it to Kokkos, or of a team with its vector length. Empty
// for a team whose size is not known.
std::optional<std::uint64_t> block_threads(const KernelOnGpu& kernel, const Shape& shape);

// The largest tile or team in a block of at most this size. Kokkos gives a reduction a power of two.
std::uint64_t usable_threads(Pattern pattern, std::uint64_t max_block);

// The largest tile or team that it can launch.
std::uint64_t largest_launch(const KernelOnGpu& kernel);

enum class LaunchLimit : std::uint8_t {
  block,
  kokkos_tile,
  launch_bounds,
  registers,
  block_depth,
  cut_depth,
  scratch_0,
  scratch_1
};

struct Refusal {
  LaunchLimit limit;
  std::uint64_t asked;  // In threads, or in bytes of scratch.
  std::uint64_t fits;
  bool is_sure = true;  // Else it depends on a choice of Kokkos's that kstat did not see.
};

std::optional<Refusal> refusal_of(const KernelOnGpu& kernel, const Shape& shape);

// For a team of unknown size, it is the best that any size gives, as with Kokkos::AUTO. Empty if the launch is refused.
std::optional<Occupancy> occupancy_of(const KernelOnGpu& kernel, const Shape& shape);

}  // namespace kstat
