// What a kernel's tiles and teams come to, on the GPUs that it was compiled for or that the user named.
#pragma once

#include "classify/shapes.hpp"
#include "model/rows/rows.hpp"

namespace kstat {

// Whether it has a tile or a team, and a GPU would run it.
bool has_gpu_shape(const KernelRow& row);

// These two need that. The first gives the newest architecture first, and none that is new to kstat.
std::vector<std::pair<std::string_view, KernelOnGpu>> gpus_of(const KernelRow& row);
KernelOnGpu on_gpu(const KernelRow& row, const Gpu& gpu, const DeviceCode* code = nullptr);

// Of its runs' largest launches. Each is empty without a run.
std::optional<std::uint64_t> block_threads(const KernelRow& row);
std::optional<std::uint64_t> scratch_bytes(const KernelRow& row);
// The lowest of those launches, on the architecture that is shown.
std::optional<Occupancy> run_occupancy(const KernelRow& row);

}  // namespace kstat
