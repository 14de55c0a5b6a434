#include "model/rows/launch_shapes.hpp"

#include <algorithm>

namespace kstat {

bool has_gpu_shape(const KernelRow& row) {
  return row.site != nullptr && has_shape(*row.site) && row.placement.mechanism != Mechanism::host;
}

KernelOnGpu on_gpu(const KernelRow& row, const Gpu& gpu, const DeviceCode* code) {
  return {*row.site, row.site->kokkos_version ? row.site->kokkos_version : row.run_version, gpu, code};
}

std::vector<std::pair<std::string_view, KernelOnGpu>> gpus_of(const KernelRow& row) {
  std::vector<std::pair<std::string_view, KernelOnGpu>> all;
  for (const DeviceCode& code : row.compiled) {
    if (const Gpu* const gpu = find_gpu(code.arch)) all.emplace_back(code.arch, on_gpu(row, *gpu, &code));
  }
  const Gpu* const named = all.empty() && row.site->backend <= Backend::host ? find_gpu(row.named_arch) : nullptr;
  if (named != nullptr) all.emplace_back(row.named_arch, on_gpu(row, *named));
  return all;
}

// A default tile is the same on all GPUs of a vendor.
std::optional<std::uint64_t> block_threads(const KernelRow& row) {
  if (row.shapes.empty() || !has_gpu_shape(row)) return std::nullopt;
  const auto known = gpus_of(row);
  const Backend vendor = row.placement.rules != nullptr ? row.placement.rules->backend : Backend::unknown;
  const auto any =
      std::find_if(known_gpus().begin(), known_gpus().end(), [&](const Gpu& gpu) { return gpu.vendor == vendor; });
  const bool has_gpu = !known.empty() || any != known_gpus().end();
  const KernelOnGpu kernel = known.empty() ? on_gpu(row, has_gpu ? *any : known_gpus().front()) : known.front().second;
  std::optional<std::uint64_t> most;
  for (const Shape& shape : row.shapes) {
    if (!has_gpu && shape.is_default_tile != 0 && row.site->backend <= Backend::host) return std::nullopt;
    most = std::max(most, block_threads(kernel, shape));
  }
  return most;
}

std::optional<std::uint64_t> scratch_bytes(const KernelRow& row) {
  if (row.site == nullptr || row.site->policy != Policy::team) return std::nullopt;
  std::optional<std::uint64_t> most;
  for (const Shape& shape : row.shapes) most = std::max(most, std::optional(scratch_bytes(shape, 0, shape.team_size)));
  return most;
}

std::optional<Occupancy> run_occupancy(const KernelRow& row) {
  const Gpu* const gpu = !row.shapes.empty() && has_gpu_shape(row) ? find_gpu(row.shown_code().arch) : nullptr;
  if (gpu == nullptr) return std::nullopt;
  std::optional<Occupancy> lowest;
  for (const Shape& shape : row.shapes) {
    const std::optional<Occupancy> one = occupancy_of(on_gpu(row, *gpu, &row.shown_code()), shape);
    if (!one) return std::nullopt;
    if (!lowest || one->percent < lowest->percent) lowest = one;
  }
  return lowest;
}

}  // namespace kstat
