#include "lint/refusals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/gaps/kinds.hpp"
#include "model/rows/launch_shapes.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

struct RefusedLaunch {
  Refusal refusal;
  Shape shape;
  std::optional<std::uint32_t> registers;
  std::optional<Version> kokkos;
  std::vector<std::string_view> archs;

  auto gravity() const { return std::tuple(refusal.is_sure, refusal.limit, ~refusal.fits, refusal.asked); }
};

std::optional<RefusedLaunch> gravest_on(const KernelOnGpu& kernel, const std::vector<Shape>& shapes) {
  std::optional<RefusedLaunch> gravest;
  for (const Shape& shape : shapes) {
    const std::optional<Refusal> refusal = refusal_of(kernel, shape);
    if (!refusal) continue;
    const RefusedLaunch one{
        *refusal, shape, kernel.code != nullptr ? kernel.code->registers : std::nullopt, kernel.kokkos, {}};
    if (!gravest || gravest->gravity() < one.gravity()) gravest = one;
  }
  return gravest;
}

std::optional<RefusedLaunch> gravest_of(const KernelRow& row, const std::vector<Shape>& shapes) {
  std::optional<RefusedLaunch> gravest;
  for (const auto& [arch, kernel] : gpus_of(row)) {
    const std::optional<RefusedLaunch> one = gravest_on(kernel, shapes);
    if (one && (!gravest || gravest->gravity() < one->gravity())) gravest = one;
    if (one && gravest->gravity() == one->gravity() && gravest->registers == one->registers)
      gravest->archs.push_back(arch);
  }
  return gravest;
}

// With no architecture, only what every GPU refuses counts.
std::optional<RefusedLaunch> mildest_of(const KernelRow& row) {
  const Backend vendor = row.site->backend;
  std::optional<RefusedLaunch> mildest;
  for (const Gpu& gpu : known_gpus()) {
    if (gpu.block_shared_kib == 0 || (vendor > Backend::host && vendor != gpu.vendor)) continue;
    const std::optional<RefusedLaunch> one = gravest_on(on_gpu(row, gpu), row.shapes);
    if (!one) return std::nullopt;
    if (!mildest || one->gravity() < mildest->gravity()) mildest = one;
  }
  if (mildest) mildest->archs = {"any GPU"};
  return mildest;
}

std::string asked_text(const Site& site, const RefusedLaunch& launch) {
  const auto& [limit, asked, fits, is_sure] = launch.refusal;
  if (limit >= LaunchLimit::scratch_0) {
    return fmt::format("{} of level-{} scratch for a team", render::counted(asked, "byte"),
                       limit == LaunchLimit::scratch_0 ? 0 : 1);
  }
  if (limit == LaunchLimit::block_depth || limit == LaunchLimit::cut_depth)
    return fmt::format("a tile that is {} deep", render::counted(asked, "thread"));
  const Shape& shape = launch.shape;
  std::vector<std::string> sizes;
  if (shape.vector_length > 1) sizes = {render::grouped(shape.team_size), render::grouped(shape.vector_length)};
  for (const std::uint64_t size : shape.tile) {
    if (size != 0 && shape.is_default_tile == 0) sizes.push_back(render::grouped(size));
  }
  const char* const noun = site.policy == Policy::team  ? "a team"
                           : shape.is_default_tile != 0 ? "a default tile"
                                                        : "a tile";
  return fmt::format("{} of {}{}", noun, render::counted(asked, "thread"),
                     sizes.size() > 1 ? fmt::format(" ({})", fmt::join(sizes, " × ")) : "");
}

std::string limit_text(const Site& site, const RefusedLaunch& launch) {
  const std::string kokkos = launch.kokkos ? "Kokkos " + version_text(*launch.kokkos) : "Kokkos";
  const char* const use = site.pattern == Pattern::reduce ? " a reduction" : "";
  switch (launch.refusal.limit) {
    case LaunchLimit::block:
      return "a block holds";
    case LaunchLimit::launch_bounds:
      return fmt::format("its launch bounds allow{}", use);
    case LaunchLimit::registers:
      return fmt::format("its {} allow{}", render::counted(launch.registers.value_or(0), "register"), use);
    case LaunchLimit::block_depth:
    case LaunchLimit::cut_depth:
      return "a block's third dimension holds";
    default:
      return kokkos + " allows";
  }
}

std::string refusal_text(const Site& site, const RefusedLaunch& launch) {
  return fmt::format("{}, but {} at most {} on {}.", asked_text(site, launch), limit_text(site, launch),
                     render::grouped(launch.refusal.fits), fmt::join(launch.archs, " and "));
}

}  // namespace

std::optional<Fault> refused_launch(const KernelRow& row, Gaps& gaps) {
  if (!has_gpu_shape(row)) return std::nullopt;
  const Site& site = *row.site;
  const auto lacks_team = [](const Shape& shape) { return shape.vector_length == 0; };
  if (row.shapes.empty() ||
      (site.policy == Policy::team && std::all_of(row.shapes.begin(), row.shapes.end(), lacks_team)))
    gaps.add(gap::unseen_shapes);
  if (row.shapes.empty()) {
    Shape usual{};
    usual.is_default_tile = 1;
    const auto found = site.policy == Policy::mdrange && row.code != nullptr ? gravest_of(row, {usual}) : std::nullopt;
    if (!found) return std::nullopt;
    return Fault{false, "Unless its policy has a tile, it gets " + refusal_text(site, *found)};
  }
  const bool has_gpu = !gpus_of(row).empty();
  if (!has_gpu) gaps.add(gap::unknown_gpu);
  const std::optional<RefusedLaunch> found = has_gpu ? gravest_of(row, row.shapes) : mildest_of(row);
  if (!found) return std::nullopt;
  const std::string text = "It asks for " + refusal_text(site, *found);
  if (found->refusal.limit == LaunchLimit::cut_depth)
    return Fault{false, text + " This Kokkos launches it, and skips each tile's deeper iterations in silence."};
  if (!found->refusal.is_sure)
    return Fault{false, text + " Kokkos may still find a way, by a choice that kstat cannot see."};
  if (site.backend > Backend::host) return Fault{true, text};
  if (found->shape.names_space != 0) {
    const std::string source = row.has_partner.has_value() ? "a match in the target" : "--target";
    return Fault{false,
                 text + " Its policy names an execution space, and only " + source + " shows if that is a GPU's."};
  }
  return Fault{has_gpu, text};
}

}  // namespace kstat
