#include "classify/shapes.hpp"

#include <algorithm>

namespace kstat {
namespace {

using Tile = std::array<std::uint64_t, Shape::most_ranks>;

// How one generation of Kokkos launches tiles and teams.
struct ShapeRules {
  Version first;  // A development version may have either of two generations' code, so they overlap.
  Version last;
  bool cuts_depth = false;  // It cuts a block that is too deep but not the tile, whose other iterations never run.
  // Its default tile comes from a table, and shrinks to fit. A block's first dimension is the tile's innermost.
  bool has_tile_table = false;
  std::uint64_t most_cuda_tile = most_block_threads;
  std::uint64_t most_cuda_scratch = std::uint64_t{48} << 10U;  // Or less, if that is the GPU's own limit.
  std::uint64_t most_level_1 = largest_size;
};

constexpr std::array shape_rules{ShapeRules{.first = 0, .last = 40499},
                                 ShapeRules{.first = 40499, .last = 40799, .cuts_depth = true},
                                 ShapeRules{.first = 40799, .last = 50199},
                                 ShapeRules{.first = 50099,
                                            .last = 50298,
                                            .has_tile_table = true,
                                            .most_cuda_tile = 512,
                                            .most_cuda_scratch = largest_size,
                                            .most_level_1 = std::uint64_t{80} << 20U}};

// By rank, with the innermost dimension first.
constexpr std::array<Tile, Shape::most_ranks> cuda_tiles{
    {{256}, {64, 4}, {32, 2, 4}, {16, 2, 2, 4}, {16, 2, 4, 2, 1}, {8, 4, 2, 2, 2, 1}}};
constexpr std::array<Tile, Shape::most_ranks> hip_tiles{
    {{256}, {64, 4}, {32, 2, 4}, {16, 4, 2, 2}, {16, 4, 2, 2, 1}, {8, 4, 2, 2, 2, 1}}};

// Kokkos keeps this much of level 0 for a team's reductions, and at least one number in static shared memory.
std::uint64_t kept_scratch(std::uint64_t team_size) { return times(sizeof(double), team_size + 2); }
constexpr std::uint64_t least_static_bytes = 8;

// The newest last. All of them for a version that is not known.
std::vector<const ShapeRules*> rules_of(std::optional<Version> version) {
  const bool is_known = version && *version <= shape_rules.back().last;
  std::vector<const ShapeRules*> found;
  for (const ShapeRules& rules : shape_rules) {
    if (!is_known || (rules.first <= *version && *version <= rules.last)) found.push_back(&rules);
  }
  return found;
}

class ShapeJudge {
 public:
  ShapeJudge(const KernelOnGpu& kernel, const ShapeRules& rules, const Shape& shape)
      : site_(kernel.site),
        gpu_(kernel.gpu),
        code_(kernel.code),
        rules_(rules),
        shape_(shape),
        rank_(std::clamp<std::size_t>(site_.rank.value_or(1), 1, Shape::most_ranks)) {}

  std::optional<std::uint64_t> asked_threads() const {
    if (site_.policy == Policy::mdrange) return product(filled_tile());
    return shape_.team_size != 0 ? std::optional(times(shape_.team_size, shape_.vector_length)) : std::nullopt;
  }

  std::optional<Refusal> refusal() const {
    if (site_.policy == Policy::mdrange) return tile_refusal();
    for (const auto& found : {too_many(asked_threads().value_or(0)), too_much_scratch(), too_much_level_1()}) {
      if (found) return found;
    }
    return std::nullopt;
  }

  std::optional<Occupancy> occupancy() const {
    if (site_.policy == Policy::mdrange) {
      const std::uint64_t threads = launched_threads(filled_tile());
      return occupancy_at(
          *code_, site_.pattern == Pattern::reduce ? usable_threads(site_.pattern, 2 * threads - 1) : threads, 0);
    }
    if (const std::optional<std::uint64_t> threads = asked_threads())
      return occupancy_at(*code_, *threads, dynamic_bytes(shape_.team_size));
    std::optional<Occupancy> best;
    for (std::uint64_t threads = gpu_.warp_size; threads <= most_threads().fits; threads += gpu_.warp_size) {
      const std::uint64_t bytes = dynamic_bytes(std::max<std::uint64_t>(threads / times(shape_.vector_length, 1), 1));
      if (usable_threads(site_.pattern, threads) != threads || bytes > scratch_room()) continue;
      const std::optional<Occupancy> one = occupancy_at(*code_, threads, bytes);
      if (one && (!best || one->percent >= best->percent)) best = one;
    }
    return best;
  }

  // The tightest limit. Of several device functions, `registers` says which one counts.
  Refusal most_threads(std::optional<std::uint32_t> DeviceCode::*registers = &DeviceCode::registers) const {
    Refusal tightest{LaunchLimit::block, 0, most_block_threads};
    const auto take = [&](LaunchLimit limit, std::uint64_t threads) {
      if (threads < tightest.fits) tightest = {limit, 0, threads};
    };
    if (site_.policy == Policy::mdrange) take(LaunchLimit::kokkos_tile, most_tile());
    take(LaunchLimit::launch_bounds, bound());
    if (code_ != nullptr && code_->*registers)
      take(LaunchLimit::registers, block_by_registers(gpu_, *(code_->*registers)));
    tightest.fits = usable_threads(site_.pattern, tightest.fits);
    return tightest;
  }

 private:
  static std::uint64_t product(const Tile& tile) {
    std::uint64_t all = 1;
    for (const std::uint64_t size : tile) all = times(all, size);
    return all;
  }

  bool is_cuda() const { return gpu_.vendor == Backend::cuda; }
  std::uint64_t most_tile() const { return is_cuda() ? rules_.most_cuda_tile : most_block_threads; }
  std::uint64_t bound() const { return site_.max_threads > 0U ? *site_.max_threads : most_block_threads; }
  // The dimension that is this far from the innermost.
  std::size_t outwards(std::size_t steps) const { return shape_.iterates_right != 0 ? rank_ - 1 - steps : steps; }

  Tile given_tile() const {
    Tile tile{};
    std::copy_n(std::begin(shape_.tile), rank_, tile.begin());
    return tile;
  }

  Tile filled_tile() const {
    Tile tile = given_tile();
    std::uint64_t inner = 1;
    for (std::size_t i = 0; i < rank_; ++i) {
      std::uint64_t& size = tile.at(outwards(i));
      if (size == 0) size = default_size(i, inner);
      inner = times(inner, size);
    }
    return tile;
  }

  std::uint64_t default_size(std::size_t steps, std::uint64_t inner) const {
    if (!rules_.has_tile_table) {
      const std::uint64_t usual = is_cuda() ? 2 : 4;
      if (steps == 0) return 16;
      return inner * usual < (is_cuda() ? 512 : most_block_threads) ? usual : 1;
    }
    std::uint64_t size = (is_cuda() ? cuda_tiles : hip_tiles).at(rank_ - 1).at(steps);
    while (size > 1 && inner * size > std::min(most_tile(), bound())) size /= 2;
    return size;
  }

  // Of a parallel_for's block. A reduction's has one dimension.
  std::uint64_t depth(const Tile& tile) const {
    if (rank_ < 3 || site_.pattern != Pattern::for_each) return 1;
    const auto outermost = [&](std::size_t steps) {
      return tile.at(rules_.has_tile_table ? outwards(rank_ - 1 - steps) : rank_ - 1 - steps);
    };
    return times(outermost(0), rank_ == Shape::most_ranks ? outermost(1) : 1);
  }

  std::uint64_t launched_threads(const Tile& tile) const {
    const bool is_cut = rules_.cuts_depth && depth(tile) > gpu_.block_depth;
    return is_cut ? product(tile) / depth(tile) * gpu_.block_depth : product(tile);
  }

  std::optional<Refusal> too_many(std::uint64_t threads) const {
    const Refusal most = most_threads();
    if (threads <= most.fits) return std::nullopt;
    return Refusal{most.limit, threads, most.fits, threads > most_threads(&DeviceCode::least_registers).fits};
  }

  std::optional<Refusal> refusal_of_tile(const Tile& tile) const {
    // Kokkos checks the whole tile against a multiprocessor before it cuts the block's depth.
    const bool is_too_large_to_cut = product(tile) > std::uint64_t{gpu_.most_warps} * gpu_.warp_size;
    if (std::optional<Refusal> found = too_many(is_too_large_to_cut ? product(tile) : launched_threads(tile))) {
      found->asked = product(tile);
      return found;
    }
    if (depth(tile) <= gpu_.block_depth) return std::nullopt;
    // A cut block loses nothing if the range itself is no deeper, which a run does not record.
    if (rules_.cuts_depth) return Refusal{LaunchLimit::cut_depth, depth(tile), gpu_.block_depth, false};
    return Refusal{LaunchLimit::block_depth, depth(tile), gpu_.block_depth};
  }

  // Where only some sizes are defaults, the hook may have taken a size of the application's for one.
  std::optional<Refusal> tile_refusal() const {
    std::optional<Refusal> found = refusal_of_tile(filled_tile());
    if (found && product(given_tile()) > 1 && !refusal_of_tile(given_tile())) found->is_sure = false;
    return found;
  }

  std::uint64_t dynamic_bytes(std::uint64_t team_size) const {
    return kept_scratch(team_size) + scratch_bytes(shape_, 0, team_size);
  }

  std::uint64_t scratch_room() const {
    const std::uint64_t of_gpu =
        gpu_.block_shared_kib != 0 ? std::uint64_t{gpu_.block_shared_kib} << 10U : largest_size;
    // Kokkos takes the driver's part off once more.
    const std::uint64_t most = is_cuda() ? std::min(of_gpu - gpu_.reserved_bytes, rules_.most_cuda_scratch) : of_gpu;
    const std::uint64_t own = code_ != nullptr ? static_shared_bytes(gpu_, *code_) : 0;
    return most - std::min(most, std::max(own, least_static_bytes));
  }

  // Kokkos::AUTO takes at least one warp, which a long vector may fill with a team of one.
  std::optional<Refusal> too_much_scratch() const {
    const std::uint64_t vector = shape_.vector_length;
    const std::uint64_t in_warp = std::max<std::uint64_t>(gpu_.warp_size / times(vector, 1), 1);
    const std::uint64_t team = shape_.team_size != 0 ? shape_.team_size : in_warp;
    const std::uint64_t least_team = shape_.team_size != 0 || vector != 0 ? team : 1;
    if (dynamic_bytes(team) <= scratch_room()) return std::nullopt;
    return Refusal{LaunchLimit::scratch_0, scratch_bytes(shape_, 0, team),
                   scratch_room() - std::min(scratch_room(), kept_scratch(team)),
                   dynamic_bytes(least_team) > scratch_room() + least_static_bytes};
  }

  std::optional<Refusal> too_much_level_1() const {
    const std::uint64_t asked = scratch_bytes(shape_, 1, shape_.team_size);
    if (asked <= rules_.most_level_1 || rules_.most_level_1 == largest_size) return std::nullopt;
    return Refusal{LaunchLimit::scratch_1, asked, rules_.most_level_1};
  }

  const Site& site_;
  const Gpu& gpu_;
  const DeviceCode* code_;
  const ShapeRules& rules_;
  const Shape& shape_;
  std::size_t rank_;
};

}  // namespace

std::optional<std::uint64_t> block_threads(const KernelOnGpu& kernel, const Shape& shape) {
  return ShapeJudge(kernel, *rules_of(kernel.kokkos).back(), shape).asked_threads();
}

std::uint64_t usable_threads(Pattern pattern, std::uint64_t max_block) {
  while (pattern == Pattern::reduce && (max_block & (max_block - 1)) != 0) max_block &= max_block - 1;
  return max_block;
}

std::uint64_t largest_launch(const KernelOnGpu& kernel) {
  return ShapeJudge(kernel, *rules_of(kernel.kokkos).front(), Shape{}).most_threads().fits;
}

// It is sure only if each generation that this Kokkos may be of refuses the shape.
std::optional<Refusal> refusal_of(const KernelOnGpu& kernel, const Shape& shape) {
  std::optional<Refusal> newest;
  bool is_sure = kernel.kokkos <= shape_rules.back().last;
  for (const ShapeRules* rules : rules_of(kernel.kokkos)) {
    const std::optional<Refusal> found = ShapeJudge(kernel, *rules, shape).refusal();
    is_sure = is_sure && found && found->is_sure;
    if (found) newest = found;
  }
  if (newest) newest->is_sure = is_sure;
  return newest;
}

std::optional<Occupancy> occupancy_of(const KernelOnGpu& kernel, const Shape& shape) {
  if (kernel.code == nullptr || refusal_of(kernel, shape)) return std::nullopt;
  return ShapeJudge(kernel, *rules_of(kernel.kokkos).back(), shape).occupancy();
}

}  // namespace kstat
