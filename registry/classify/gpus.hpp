// The table of architectures, and what a kernel's registers, block and shared memory leave of one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "profile/device_code.hpp"

namespace kstat {

inline constexpr std::uint32_t most_block_threads = 1024;  // On every GPU, and in each of a block's first dimensions.

// A multiprocessor is split into partitions, each with its own registers, and a warp lies in one. AMD counts the warps,
// or waves, of one SIMD, and four of those share the memory and the blocks.
struct Gpu {
  std::string_view archs;  // With spaces between them.
  Backend vendor = Backend::cuda;
  std::uint32_t most_warps;
  std::uint32_t most_blocks;
  std::uint32_t shared_kib;             // Of a multiprocessor. Zero if it is not known.
  std::uint32_t block_shared_kib;       // The most for one block, if its kernel asks for it.
  std::uint32_t reserved_bytes = 1024;  // Of shared memory, which the driver takes for each block.
  bool counts_reserved = true;          // Whether a kernel's static shared memory includes those.
  std::uint32_t shared_granule = 128;
  std::uint32_t block_depth = 64;  // The most threads in a block's third dimension.
  std::uint32_t block_registers = 65536;
  std::uint32_t partitions = 4;
  std::uint32_t registers = 512;  // Of one lane of a partition.
  std::uint32_t granule = 8;      // A warp's registers come in multiples of this.
  std::uint32_t warp_size = 32;   // On AMD, `registers` and `granule` halve for waves of twice this size.
  bool counts_scalars = false;    // Whether scalar registers limit the warps too.
};

const std::vector<Gpu>& known_gpus();

// Null if it is new to kstat, or is PTX.
const Gpu* find_gpu(std::string_view arch);

// Fills in `warps` and `most_warps`, unless the registers or the architecture are not known. `wave_size` is AMD's.
void add_occupancy(DeviceCode& code, std::uint32_t wave_size = 32);

// AMD's compiler fits the registers to the launch bounds, so there they allow any block.
std::uint32_t block_by_registers(const Gpu& gpu, std::uint32_t registers);

// The most threads in a block that the registers and the launch bounds allow.
std::optional<std::uint32_t> max_block(const DeviceCode& code);

// What the kernel declares itself, without the driver's part.
std::uint64_t static_shared_bytes(const Gpu& gpu, const DeviceCode& code);

// `none` if the multiprocessor is full.
enum class OccupancyLimit : std::uint8_t { unknown, none, registers, scratch, block };

template <>
struct WordsOf<OccupancyLimit> {
  static constexpr std::array all{"", "none", "registers", "scratch", "block"};
};

struct Occupancy {
  double percent;
  OccupancyLimit limit;
};

// For blocks of this size, each with this much shared memory besides the kernel's own. Zero if none fits.
std::optional<Occupancy> occupancy_at(const DeviceCode& code, std::uint64_t threads, std::uint64_t dynamic_bytes);

}  // namespace kstat
